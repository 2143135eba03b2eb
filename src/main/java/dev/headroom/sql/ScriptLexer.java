package dev.headroom.sql;

import dev.headroom.sql.Syntax.Trait;
import dev.headroom.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Adds to the server's tokens what only a client reads: parameters, and the ends of statements. A
 * text that is part of a longer one must end with its line.
 */
final class ScriptLexer {
  /** All that a lexer needs to go on from the start of a statement. */
  record Mark(int position, int line, String delimiter) {
    static final Mark START = new Mark(0, 0, USUAL_DELIMITER);

    Mark after(String read) {
      return new Mark(position + read.length(), line + lineEnds(read), delimiter);
    }
  }

  private static final String USUAL_DELIMITER = ";";

  /** A colon that is glued to what comes before it is a slice, a label or a key of JSON. */
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_$'\"`)\\]]):%1$s(?:\\.%1$s)?".formatted("[\\p{L}_][\\p{L}\\p{N}_]*+"));

  private static final Pattern GO = Pattern.compile("(?im)go(?<=^[ \\t]{0,80}go)[ \\t]*+$");
  private static final Pattern DELIMITER =
      Pattern.compile("(?im)delimiter[ \\t]++(\\S++)[ \\t]*+$");

  private static final Pattern RESTRICT = Pattern.compile("\\\\(?:un)?restrict[ \\t]++\\w++");

  private final String text;
  private final Syntax syntax;
  private final Tokenizer tokens;
  private final Matcher matcher;
  private String delimiter;
  private boolean betweenStatements = true;
  private int position;
  private int line;

  ScriptLexer(String text, Syntax syntax, Mark start) {
    this.text = text;
    this.syntax = syntax;
    this.tokens = new Tokenizer(text, syntax);
    this.matcher = GO.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    this.position = start.position;
    this.line = start.line;
    this.delimiter = start.delimiter;
  }

  /** Throws {@link BadSqlException}. */
  static List<Token> scan(String text, Syntax syntax) {
    ScriptLexer lexer = new ScriptLexer(text, syntax, Mark.START);
    List<Token> tokens = new ArrayList<>();
    while (lexer.hasNext()) {
      tokens.add(lexer.next());
    }
    return tokens;
  }

  Mark mark() {
    return new Mark(position, line, delimiter);
  }

  boolean hasNext() {
    if (position == text.length() && isVersioned()) {
      throw unclosed("comment", line - lineEnds(text.substring(tokens.versionedStart())));
    }
    return position < text.length();
  }

  /** As many numbers, strings and brackets as follow, in one token, since a dump has billions. */
  Token nextValues() {
    int end = position;
    if (delimiter.equals(USUAL_DELIMITER) && !isVersioned()) {
      for (tokens.moveTo(position); tokens.next() && isAmongValues(); ) {
        end = tokens.end();
      }
    }
    return end > position ? take(Kind.VALUES, end) : next();
  }

  private boolean isAmongValues() {
    return switch (tokens.kind()) {
      case NUMBER, STRING, SPACE -> true;
      case SYMBOL -> "(),-".indexOf(text.charAt(tokens.start())) >= 0;
      default -> tokens.end() == tokens.start() + 4 && text.startsWith("NULL", tokens.start());
    };
  }

  Token next() {
    char first = text.charAt(position);
    if (isVersioned() && (first == ';' || first == ':')) {
      return take(Kind.SYMBOL, position + 1);
    }
    if (text.startsWith(delimiter, position) && !(isVersioned() && first == '*')) {
      Kind usual = syntax.has(Trait.BATCHES) ? Kind.SYMBOL : Kind.SEMICOLON;
      return take(
          delimiter.equals(USUAL_DELIMITER) ? usual : Kind.BREAK, position + delimiter.length());
    }
    if (betweenStatements && sees(DELIMITER)) {
      delimiter = matcher.group(1);
      return take(Kind.BREAK, matcher.end());
    }
    if ((syntax.has(Trait.BATCHES) && sees(GO))
        || (betweenStatements && syntax.has(Trait.PSQL_SCRIPTS) && sees(RESTRICT))) {
      return take(Kind.BREAK, matcher.end());
    }
    return first == ':' && sees(PARAMETER) ? take(Kind.PARAMETER, matcher.end()) : nextOfServer();
  }

  private Token nextOfServer() {
    tokens.moveTo(position);
    tokens.next();
    boolean blockComment = text.startsWith("/*", position);
    if (tokens.kind() == Kind.UNCLOSED) {
      throw unclosed(blockComment ? "comment" : "quote " + opening(), line);
    }
    // In a file whose lines end so, the server would skip all the rest, such as a WHERE.
    if (tokens.kind() == Kind.COMMENT && !blockComment && tokens.text().strip().contains("\r")) {
      throw new BadSqlException(
          "this comment ends with a carriage return alone, which the server does not take for the end of a line; save the file with LF or CRLF line ends",
          line);
    }
    // As in END$$.
    int cut = tokens.kind() == Kind.WORD ? tokens.text().indexOf(delimiter) : -1;
    return take(tokens.kind(), cut > 0 ? position + cut : tokens.end());
  }

  private String opening() {
    int last = text.startsWith("$", position) ? text.indexOf('$', position + 1) : position;
    return text.substring(position, last + tokens.prefix().length() + 1);
  }

  private static BadSqlException unclosed(String what, int line) {
    return new BadSqlException("the " + what + " that starts here is never closed; close it", line);
  }

  private boolean isVersioned() {
    return tokens.versionedStart() >= 0;
  }

  private boolean sees(Pattern pattern) {
    return matcher.usePattern(pattern).region(position, text.length()).lookingAt();
  }

  private Token take(Kind kind, int end) {
    Token token = new Token(kind, text.substring(position, end), position, line);
    position = end;
    line += lineEnds(token.text());
    if (token.isCode()) {
      betweenStatements = kind == Kind.BREAK || kind == Kind.SEMICOLON;
    }
    return token;
  }

  private static int lineEnds(String text) {
    return StringUtils.countMatches(text, "\n");
  }
}
