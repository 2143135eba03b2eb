package dev.headroom.config.yaml;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ScannerException;

/** What YAML would misread. No message quotes the text, which may be a password. */
final class YamlPitfalls {
  private static final String BACKSLASH =
      "in \"double quotes\" a backslash starts an escape, which changes a Windows path or a password; use 'single quotes'";
  private static final Set<String> CREDENTIALS = Set.of("url", "user", "password");

  /** Escapes that are meant as YAML reads them, wherever they are. */
  private static final Pattern PLAIN_ESCAPE =
      Pattern.compile("\\\\(?:[\\\\\"/ \\r\\n]|u\\p{XDigit}{4})");

  /** Escapes that are meant as layout in SQL and prose, but not in C:\new or CORP\tom. */
  private static final Pattern LAYOUT_ESCAPE = Pattern.compile("\\\\r\\\\n|\\\\[nt]");

  private static final Pattern PATH_START = Pattern.compile("(?<!\\w)(?:[A-Za-z]:|\\.)\\\\");

  private static final Set<String> SQL =
      Set.of("sql", "setup", "teardown", "count", "if", "then", "else", "do", "repeat");

  /** A parameter may be a query or an expression, under any key. */
  private static final Pattern QUERY_OR_EXPRESSION =
      Pattern.compile("(?i)\\bquery ?\\(|(?<![^ (]):[a-z_]");

  private static final Pattern COMMENT_BEFORE_MORE =
      Pattern.compile("(?:--|#)[^\\n]{0,1000}+\\n\\s*+\\S");

  /** An operator or a temporary table, or a remark that reads like the rest of a statement. */
  private static final Pattern REST_OF_SQL =
      Pattern.compile("(?i)#(?:\\S| ?[\\d:]|.{0,1000}?(?:\\bwhere\\b.{0,200}?=|= ?:\\w))");

  /** Code points, in which the parser counts its positions. */
  private final int[] source;

  YamlPitfalls(String yaml) {
    source = yaml.codePoints().toArray();
  }

  /** Explains by the character at fault. The parser's own message would quote the line. */
  String explain(MarkedYamlEngineException error) {
    if (new String(source, 0, source.length).contains(":\u00a0")) {
      return "a colon in this file is followed by a no-break space, as pasting from a page leaves them; use a plain space";
    }
    int index = error.getProblemMark().map(Mark::getIndex).orElse(0);
    if (error instanceof ScannerException && at(index) == '\t') {
      return "YAML does not allow tabs here; use spaces";
    }
    if (error instanceof ScannerException
        && index > 1
        && (at(index - 1) == '\\' || at(index - 2) == '\\')) {
      return BACKSLASH;
    }
    if (error instanceof ScannerException && "@`%|>".indexOf(at(index)) >= 0) {
      return "YAML reserves the character that this value starts with; put it in 'single quotes', or write ${NAME} to read the environment";
    }
    return "not valid YAML: "
        + error.getProblem().replaceFirst("(?s)(, but |(?<=handle)  ).*", "")
        + "; check the indentation, and put values with punctuation in 'single quotes'";
  }

  Optional<String> in(Event value, String key) {
    Optional<String> tag =
        value instanceof ScalarEvent scalar
            ? scalar.getTag()
            : ((CollectionStartEvent) value).getTag();
    if (tag.filter(name -> !name.matches("tag:yaml.org,2002:(str|int|float|bool|map|seq)"))
        .isPresent()) {
      return Optional.of("a value that starts with ! is a tag to YAML; put it in 'single quotes'");
    }
    if (!(value instanceof ScalarEvent scalar)) {
      return Optional.empty();
    }
    if (scalar.isDQuoted() && mistakesBackslash(asWritten(scalar), key)) {
      return Optional.of(BACKSLASH);
    }
    if (scalar.isPlain() && scalar.getValue().matches("[“”„‘’][^“”„‘’]*[“”‘’]")) {
      return Optional.of("these curly quotes would be part of the value; use 'straight' ones");
    }
    if ((SQL.contains(key)
            || (!CREDENTIALS.contains(key)
                && QUERY_OR_EXPRESSION.matcher(scalar.getValue()).find()))
        && !scalar.isLiteral()) {
      return inSql(scalar);
    }
    int next = afterSpaces(scalar);
    return scalar.isPlain()
            && CREDENTIALS.contains(key)
            && at(next) == '#'
            && !Character.isWhitespace(at(next + 1))
        ? Optional.of(
            "YAML takes this # for a comment, and would cut the %s short; put it in 'single quotes', or start the comment with # and a space"
                .formatted(key))
        : Optional.empty();
  }

  /** A comment that takes in the rest of the SQL would run an UPDATE without its WHERE. */
  private Optional<String> inSql(ScalarEvent sql) {
    if (COMMENT_BEFORE_MORE.matcher(asWritten(sql).replaceFirst("^>.*", "")).find()) {
      return Optional.of(
          "YAML joins the lines of this SQL, so its comment would take in those that follow; start it with | on the line above");
    }
    int next = afterSpaces(sql);
    int end = next;
    while (at(end) != '\n' && at(next) == '#') {
      end++;
    }
    return sql.isPlain() && REST_OF_SQL.matcher(new String(source, next, end - next)).lookingAt()
        ? Optional.of(
            "YAML takes this # for a comment, and would cut the SQL short; start it with | on the line above, or move the comment to a line of its own")
        : Optional.empty();
  }

  Optional<String> inKey(ScalarEvent key, boolean inBraces) {
    if (key.getValue().matches("(?s)[\\p{Z}&&[^ ]].*")) {
      return Optional.of(
          "this line is indented with no-break spaces, as pasting from a page leaves them; use plain spaces");
    }
    return inBraces && !Character.isWhitespace(at(afterSpaces(key))) && at(afterSpaces(key)) != ':'
        ? Optional.of(
            "inside { } a comma ends a value, and a key needs a colon and a space; write numbers as 0.5 or 15000, and put other values with commas in 'single quotes'")
        : Optional.empty();
  }

  private static boolean mistakesBackslash(String written, String key) {
    String rest = PLAIN_ESCAPE.matcher(written).replaceAll("");
    boolean prose =
        rest.contains(" ") && !CREDENTIALS.contains(key) && !PATH_START.matcher(rest).find();
    return (prose ? LAYOUT_ESCAPE.matcher(rest).replaceAll("") : rest).contains("\\");
  }

  private String asWritten(Event event) {
    int start = event.getStartMark().orElseThrow().getIndex();
    return new String(source, start, event.getEndMark().orElseThrow().getIndex() - start);
  }

  private int afterSpaces(Event event) {
    int index = event.getEndMark().orElseThrow().getIndex();
    while (at(index) == ' ' || at(index) == '\t') {
      index++;
    }
    return index;
  }

  private int at(int index) {
    return index < source.length ? source[index] : '\n';
  }
}
