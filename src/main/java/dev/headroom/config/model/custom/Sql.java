package dev.headroom.config.model.custom;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.text.Digest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some of the user's SQL, and where it was written.
 *
 * @param source a file, or an option
 * @param firstLine 0 where the source has no lines
 * @param file in place of the text, for a setup
 */
public record Sql(String text, String source, int firstLine, @Nullable DumpFile file) {
  public Sql(String text, String source, int firstLine) {
    this(text, source, firstLine, null);
  }

  /** Other text from the same place. */
  public Sql with(String other) {
    return new Sql(other, source, firstLine);
  }

  /** A part of the text that starts at this line, counted from 0. */
  public Sql at(int line, String part) {
    return new Sql(part, source, firstLine == 0 ? 0 : firstLine + line);
  }

  /** Each chunk has whole lines. The stream must be closed. */
  public Stream<String> chunks() {
    return file == null ? Stream.of(text) : file.chunks();
  }

  /** Roughly the number of characters. */
  public long size() {
    return file == null ? text.length() : file.size();
  }

  /** A statement, and where to find it. */
  public record Located(Statement statement, String place) {}

  /** The place of a line of the text, counted from 0. */
  public String place(int line) {
    return firstLine == 0 ? source : source + ":" + (firstLine + line);
  }

  /** A place without its folder, for results. */
  public static String brief(String place) {
    return place.replaceFirst(".*[/\\\\]", "");
  }

  /** For SQL from a plan, which is known to have no unclosed quote on its backends' engines. */
  public static List<Located> statements(List<Sql> all, Syntax syntax) {
    return all.stream().flatMap(sql -> sql.statements(syntax)).toList();
  }

  private Stream<Located> statements(Syntax syntax) {
    return ScriptSplitter.split(text, syntax).stream().map(it -> new Located(it, place(it.line())));
  }

  /**
   * Stands for the SQL in results, where a secret in it must not go, and in loaded databases. Its
   * indentation, blank lines and kind of line end do not count.
   */
  public static String digest(List<Sql> all) {
    return Digest.of(
        all.stream().flatMap(Sql::chunks).map(Sql::withoutLayout).filter(not(String::isEmpty)));
  }

  private static String withoutLayout(String lines) {
    return lines.lines().map(String::strip).filter(not(String::isEmpty)).collect(joining("\n"));
  }
}
