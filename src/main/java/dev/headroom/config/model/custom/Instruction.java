package dev.headroom.config.model.custom;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a custom transaction. An expression is kept as {@link Sql}, for its place. */
public sealed interface Instruction {
  /** In a list, or in a result that is used whole. */
  int MOST_ITEMS = 1_000;

  /** With a name or rows, it is one statement. */
  record Send(Sql sql, @Nullable String name, @Nullable Rows rows) implements Instruction {}

  /** How many a statement must find or change. */
  record Rows(long least, long most) {}

  /** Gives parameters new values. */
  record Draw(Map<String, Param> params) implements Instruction {}

  record If(Sql test, List<Instruction> then, List<Instruction> otherwise) implements Instruction {}

  /** {@code over} is the name of an earlier statement, or of a list. */
  record ForEach(Sql over, List<Instruction> body) implements Instruction {}

  record Repeat(Sql times, List<Instruction> body) implements Instruction {}

  record Pause(Sql length, long unitNanos) implements Instruction {}

  record Rollback() implements Instruction {}

  /** Statements of a pgbench script that are sent together. {@code prefix} is for the variables. */
  record Paste(List<Sql> statements, Capture capture, String prefix) implements Instruction {}

  /** What becomes of the rows that they give. */
  enum Capture {
    NONE,
    GSET,
    ASET
  }

  /** Its statements are sent together at {@code end}. */
  record Pipeline(List<Instruction> body, Sql end) implements Instruction {}

  /** A statement's name as its values have it. */
  static String variable(String name) {
    return name.strip().replaceFirst("^:", "").replace('-', '_').toLowerCase(Locale.ROOT);
  }

  /** In the order written, with those inside others. */
  static Stream<Instruction> all(List<Instruction> commands) {
    return commands.stream()
        .flatMap(command -> Stream.concat(Stream.of(command), all(inside(command))));
  }

  private static List<Instruction> inside(Instruction command) {
    if (command instanceof If branch) {
      return Stream.concat(branch.then().stream(), branch.otherwise().stream()).toList();
    }
    if (command instanceof ForEach loop) {
      return loop.body();
    }
    if (command instanceof Repeat loop) {
      return loop.body();
    }
    return command instanceof Pipeline pipeline ? pipeline.body() : List.of();
  }

  /** The SQL that they send. */
  static List<Sql> sql(List<Instruction> commands) {
    return all(commands)
        .flatMap(
            command ->
                command instanceof Send send
                    ? Stream.of(send.sql())
                    : command instanceof Paste paste
                        ? paste.statements().stream()
                        : Stream.<Sql>empty())
        .toList();
  }

  /** That of their SQL, where there is nothing else. Names do not count. */
  static String digest(List<Instruction> commands) {
    return Sql.digest(outline(commands).map(text -> new Sql(text, "", 0)).toList());
  }

  private static Stream<String> outline(List<Instruction> commands) {
    return commands.stream().flatMap(Instruction::outline);
  }

  private static Stream<String> outline(Instruction command) {
    if (command instanceof Send send) {
      return Stream.concat(
          Stream.of(send.sql().text()),
          Stream.ofNullable(send.rows()).map(rows -> "rows " + rows.least() + " " + rows.most()));
    }
    if (command instanceof If branch) {
      return Stream.concat(
          block("if " + branch.test().text(), branch.then()), block("else", branch.otherwise()));
    }
    if (command instanceof ForEach loop) {
      return block("for-each " + loop.over().text(), loop.body());
    }
    if (command instanceof Repeat loop) {
      return block("repeat " + loop.times().text(), loop.body());
    }
    // The generators of a step are among the saved settings.
    return Stream.of(
        command instanceof Pause pause
            ? "pause " + pause.length().text()
            : command instanceof Rollback ? "rollback" : "params");
  }

  private static Stream<String> block(String head, List<Instruction> body) {
    return Stream.of(Stream.of(head), outline(body), Stream.of("end")).flatMap(part -> part);
  }
}
