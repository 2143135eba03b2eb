package dev.headroom.importer.traffic;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.Tokenizer;
import dev.headroom.sql.literal.LiteralScanner;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Tells by its text that a statement may be part of another, where the lines of the log give no
 * sign of that. Not thread-safe.
 */
final class PartialStatements {
  private static final int MOST_REMEMBERED = 4_000_000;
  private static final int LONGEST_EXAMPLE = 20_000;

  /** Marks of truncation that a shape would lose: those in a last comment, and after a number. */
  private static final Pattern HIDDEN_MARK =
      Pattern.compile(
          "(?i)\\d(?:\\.{3}|…)\\n|(?:\\.{3}|…|[\\[<]truncated[^\\n']{0,30}?[]>]|[ .]\\(truncated\\));?\\s*+\\z");

  private static final Pattern TRUNCATED =
      Pattern.compile("(?<!\\.)[\\[<] ?truncated\\b|\1 ?\\(truncated");

  /** No SQL has an ellipsis, an escaped line end or the start of an entry outside quotes. */
  private static final Pattern NOT_SQL =
      Pattern.compile(
          "\\.{3}|…|\\\\[nt]|#\1(?:#|$)|\1:\1:\1|\1 (?:query|execute) |(?:log|detail|error|statement): ");

  private static final Pattern UNFINISHED =
      Pattern.compile(
          "(?:[,=<>+(]|(?<![\\w.$@])(?:select|from|where|and|or|set|values|join|on|by|into|in|as))$"
              + "|^(?:update|delete|insert)(?: [^ ]++)?$|^insert into [^ (]++ ?(?:\\([^)]*+\\))?$"
              + "|^select (?!current_|session_|system_|local)[a-z_\"`][\\w\"`]*+[,.](?!.*\\bfrom\\b)(?!nextval)[^(\1@]*+$");
  private static final Pattern CHANGES =
      Pattern.compile("(?i)^(?:update|delete)\\b|\\) ?(?:update|delete)\\b");
  private static final Pattern WHERE = Pattern.compile("(?i)\\bwhere\\b");

  private final Syntax syntax;

  /** The shapes that change data, each with a text of several lines that has it, or else empty. */
  private final NavigableMap<String, String> examples = new TreeMap<>();

  private int remembered;

  PartialStatements(Syntax syntax) {
    this.syntax = syntax;
  }

  /** Whether no whole statement has this shape. */
  static boolean isVisiblyCut(String shape, Syntax syntax) {
    String lower = shape.toLowerCase(Locale.ROOT);
    String bare =
        Tokenizer.rewrite(
            lower, syntax, token -> token.kind() == Token.Kind.QUOTED_NAME ? "n" : token.text());
    return NOT_SQL.matcher(bare).find()
        || TRUNCATED.matcher(lower).find()
        || UNFINISHED.matcher(bare).find()
        || CharMatcher.is('(').countIn(bare) != CharMatcher.is(')').countIn(bare);
  }

  static boolean hasHiddenMark(String sql) {
    return (sql.contains("...") || sql.contains("…") || sql.contains("runcated"))
        && HIDDEN_MARK.matcher(sql).find();
  }

  /** Whether a semicolon that is in no string or comment shows a text's end. */
  boolean isTerminated(String sql) {
    boolean ended = false;
    for (Tokenizer tokens = new Tokenizer(sql.stripTrailing(), syntax); tokens.next(); ) {
      ended = tokens.text().equals(";");
    }
    return ended;
  }

  void add(Shape.Work shape, String sql) {
    if (shape.reads() || remembered > MOST_REMEMBERED) {
      return;
    }
    String known = examples.get(shape.text());
    String example = sql.length() <= LONGEST_EXAMPLE && sql.indexOf('\n') >= 0 ? sql : "";
    if (known == null || (known.isEmpty() && !example.isEmpty())) {
      examples.put(shape.text(), example);
      remembered += 100 + shape.text().length() + example.length();
    }
  }

  /**
   * Whether a shape changes data, and is the first lines of another statement in the log. An UPDATE
   * or DELETE of all rows needs less: it is any start of another, or the log has lost lines.
   */
  boolean mayBePart(Shape.Work shape, boolean linesAreLost) {
    if (shape.reads()) {
      return false;
    }
    String text = shape.text();
    boolean ofAllRows = CHANGES.matcher(text).find() && !WHERE.matcher(text).find();
    if (ofAllRows && linesAreLost) {
      return true;
    }
    return examples.subMap(text + " ", text + Character.MAX_VALUE).entrySet().stream()
        .filter(longer -> " ,".indexOf(longer.getKey().charAt(text.length())) >= 0)
        .anyMatch(
            longer ->
                (ofAllRows && WHERE.matcher(longer.getKey()).find())
                    || hasLineEndAfter(text, longer.getValue()));
  }

  private boolean hasLineEndAfter(String shape, String sql) {
    // A text cannot have more parameters than characters, and their values do not matter.
    List<String> parameters = Collections.nCopies(sql.length(), "");
    for (int end = sql.indexOf('\n'); end >= 0; end = sql.indexOf('\n', end + 1)) {
      List<String> found =
          Lists.transform(
              LiteralScanner.scan(sql.substring(0, end), parameters, syntax),
              each -> Objects.toString(each.shape(), ""));
      if (found.contains(shape)) {
        return true;
      }
      if (found.size() == 1 && found.get(0).length() > 2 * shape.length() + LONGEST_EXAMPLE / 10) {
        break;
      }
    }
    return false;
  }
}
