package dev.headroom.config.model;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headroom.sql.Splitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import java.util.List;

/**
 * Some of the user's SQL, and where it was written.
 *
 * @param source a file, or an option
 * @param firstLine 0 where the source has no lines
 */
public record Sql(String text, String source, int firstLine) {
  /** A statement, and where to find it. */
  public record Located(Statement statement, String place) {}

  /** Of a line of the text, counted from 0. */
  String place(int line) {
    return firstLine == 0 ? source : source + ":" + (firstLine + line);
  }

  /** For SQL from a plan, which is known to have no unclosed quote on its backends' engines. */
  public static List<Located> statements(List<Sql> all, Syntax syntax) {
    return all.stream()
        .flatMap(
            sql ->
                Splitter.split(sql.text(), syntax).stream()
                    .map(statement -> new Located(statement, sql.place(statement.line()))))
        .toList();
  }

  /**
   * Stands for the SQL in results, where a secret in it must not go, and in loaded databases. Its
   * indentation, blank lines and kind of line end do not count.
   */
  public static String digest(List<Sql> all) {
    return Digest.of(all.stream().map(Sql::withoutLayout));
  }

  private String withoutLayout() {
    return text.lines().map(String::strip).filter(not(String::isEmpty)).collect(joining("\n"));
  }
}
