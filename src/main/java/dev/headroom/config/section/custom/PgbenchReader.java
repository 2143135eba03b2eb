package dev.headroom.config.section.custom;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Instruction.Capture;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.yaml.Problems;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.PgbenchScanner;
import dev.headroom.sql.PgbenchScanner.Item;
import dev.headroom.sql.PgbenchScanner.Meta;
import dev.headroom.sql.Statement;
import dev.headroom.text.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a script of pgbench into steps. */
final class PgbenchReader {
  private static final int MOST_COMMANDS = 10_000;
  private static final int DEEPEST = 100;
  private static final Set<String> ENDS_OF_BLOCKS =
      ImmutableSet.of("elif", "else", "endif", "endpipeline", "syncpipeline");
  private static final Set<String> COMMANDS =
      Sets.union(
          ImmutableSet.of("set", "gset", "aset", "if", "sleep", "startpipeline"), ENDS_OF_BLOCKS);
  private static final Pattern SET =
      Pattern.compile("(?s)([A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)\\s++(.+)");
  private static final Pattern SLEEP = Pattern.compile("(?i)(\\d{1,9}+|:\\S++)\\s*+(us|ms|s|)");
  private static final Map<String, Long> NANOS = Map.of("us", 1_000L, "ms", 1_000_000L);

  private final Sql script;
  private final Deque<Item> items;
  private final Problems problems;
  private boolean inPipeline;

  private PgbenchReader(Sql script, List<Item> items, Problems problems) {
    this.script = script;
    this.items = new ArrayDeque<>(items);
    this.problems = problems;
  }

  /** No steps if its blocks cannot be told apart. */
  static List<Instruction> read(Sql script, Problems problems) {
    try {
      List<Item> items = PgbenchScanner.scan(script.text());
      if (items.size() > MOST_COMMANDS) {
        throw new BadSqlException(
            "a script can have at most " + MOST_COMMANDS + " commands; shorten it",
            items.get(MOST_COMMANDS).line());
      }
      PgbenchReader reader = new PgbenchReader(script, items, problems);
      List<Instruction> steps = reader.block(0);
      if (!reader.items.isEmpty()) {
        throw misplaced((Meta) reader.items.remove());
      }
      if (items.stream().allMatch(Meta.class::isInstance)) {
        throw Statement.noneHere();
      }
      return steps;
    } catch (BadSqlException e) {
      problems.add(script, e.line(), String.valueOf(e.getMessage()));
      return List.of();
    }
  }

  private List<Instruction> block(int depth) {
    List<Instruction> steps = new ArrayList<>();
    while (!items.isEmpty() && !ENDS_OF_BLOCKS.contains(nextMeta())) {
      Item item = items.remove();
      if (depth > DEEPEST) {
        String limit = "blocks can be nested at most " + DEEPEST + " deep, and each \\elif counts";
        throw new BadSqlException(limit + "; flatten them", item.line());
      }
      if (item instanceof PgbenchScanner.Query query) {
        steps.add(paste(query));
      } else {
        meta((Meta) item, depth, steps::add);
      }
    }
    return steps;
  }

  private Instruction paste(PgbenchScanner.Query query) {
    List<Sql> statements =
        query.statements().stream().map(each -> script.at(each.line(), each.text())).toList();
    if (!List.of("gset", "aset").contains(nextMeta())) {
      return new Instruction.Paste(statements, Capture.NONE, "");
    }
    Meta capture = (Meta) items.remove();
    if (inPipeline) {
      refuse(capture, "cannot be in a pipeline, which is answered at its end; move the query out");
    }
    if (capture.arguments().matches("(?s).*\\W.*")) {
      refuse(capture, "takes only a prefix for its variables; remove the rest of the line");
    }
    Capture kind = capture.name().equals("gset") ? Capture.GSET : Capture.ASET;
    return new Instruction.Paste(statements, kind, capture.arguments());
  }

  private void meta(Meta meta, int depth, Consumer<Instruction> steps) {
    switch (meta.name()) {
      case "set" ->
          arguments(meta, SET, "\\set id random(1, 100)")
              .map(set -> Map.of(set.group(1), script.at(meta.line(), set.group(2))))
              .ifPresent(params -> steps.accept(new Instruction.Draw(params)));
      case "sleep" ->
          arguments(meta, SLEEP, "\\sleep 10 ms")
              .ifPresent(sleep -> steps.accept(pause(meta, sleep)));
      case "if" -> steps.accept(branch(meta, depth + 1));
      case "startpipeline" -> pipeline(meta, depth + 1, steps);
      case "gset", "aset" -> refuse(meta, "must follow a query");
      case "shell", "setshell" ->
          refuse(meta, "would run a program for each transaction; use \\set, \\gset or params");
      case "setrandom" ->
          refuse(meta, "went with pgbench 9.5; write it like \\set id random(1, 100)");
      default -> refuse(meta, "is no command of pgbench" + Spelling.hint(meta.name(), COMMANDS));
    }
  }

  private Instruction pause(Meta meta, Matcher sleep) {
    long unit = NANOS.getOrDefault(sleep.group(2).toLowerCase(Locale.ROOT), 1_000_000_000L);
    return new Instruction.Pause(script.at(meta.line(), sleep.group(1)), unit);
  }

  private Instruction branch(Meta start, int depth) {
    Sql test = script.at(start.line(), start.arguments());
    List<Instruction> then = block(depth);
    Meta end = end(start, "elif", "else", "endif");
    if (end.name().equals("elif")) {
      return new Instruction.If(test, then, List.of(branch(end, depth + 1)));
    }
    List<Instruction> otherwise = List.of();
    if (end.name().equals("else")) {
      otherwise = block(depth);
      end(start, "endif");
    }
    return new Instruction.If(test, then, otherwise);
  }

  private void pipeline(Meta start, int depth, Consumer<Instruction> steps) {
    if (inPipeline) {
      throw misplaced(start);
    }
    inPipeline = true;
    while (inPipeline) {
      List<Instruction> body = block(depth);
      Meta end = end(start, "syncpipeline", "endpipeline");
      steps.accept(new Instruction.Pipeline(body, script.at(end.line(), "\\" + end.name())));
      inPipeline = end.name().equals("syncpipeline");
    }
  }

  /** The last of the allowed commands closes the block. */
  private Meta end(Meta start, String... allowed) {
    if (items.isEmpty()) {
      throw new BadSqlException(
          "this \\%s has no \\%s; add one".formatted(start.name(), allowed[allowed.length - 1]),
          start.line());
    }
    Meta end = (Meta) items.remove();
    if (!List.of(allowed).contains(end.name())) {
      throw misplaced(end);
    }
    if (!end.name().equals("elif") && !end.arguments().isEmpty()) {
      refuse(end, "takes nothing after it; remove the rest of the line");
    }
    return end;
  }

  private Optional<Matcher> arguments(Meta meta, Pattern form, String example) {
    Optional<Matcher> found = Optional.of(form.matcher(meta.arguments())).filter(Matcher::matches);
    if (found.isEmpty()) {
      refuse(meta, "must be written like " + example);
    }
    return found;
  }

  /** The name of the backslash command that comes next; empty if none does. */
  private String nextMeta() {
    return items.peek() instanceof Meta meta ? meta.name() : "";
  }

  private void refuse(Meta meta, String why) {
    problems.add(script, meta.line(), "\\" + meta.name() + " " + why);
  }

  private static BadSqlException misplaced(Meta meta) {
    String why = " does not fit the block that it is in; open and close each block once";
    return new BadSqlException("\\" + meta.name() + why, meta.line());
  }
}
