package dev.headroom.sql;

import dev.headroom.sql.Syntax.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens. */
final class Lexer {
  private static final String USUAL_DELIMITER = ";";
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");
  private static final Pattern LINE_COMMENT = Pattern.compile("--[^\\r\\n]*+");
  private static final Pattern HASH_COMMENT = Pattern.compile("(?:#|--(?!\\S))[^\\r\\n]*+");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_$]*+");

  /** A colon that is glued to what comes before it is a slice, a label or a key of JSON. */
  private static final Pattern PARAMETER =
      Pattern.compile("(?<![\\p{L}\\p{N}_$'\"`)\\]]):[\\p{L}_][\\p{L}\\p{N}_]*+");

  private static final Pattern GO = Pattern.compile("(?im)go(?<=^[ \\t]{0,80}go)[ \\t]*+$");
  private static final Pattern DELIMITER =
      Pattern.compile("(?im)delimiter[ \\t]++(\\S++)[ \\t]*+$");

  private final String text;
  private final Syntax syntax;
  private final Matcher matcher;
  private String delimiter = USUAL_DELIMITER;
  private boolean betweenStatements = true;
  private int position;
  private int line;

  private Lexer(String text, Syntax syntax) {
    this.text = text;
    this.syntax = syntax;
    this.matcher = SPACE.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
  }

  /** Throws {@link UnclosedException}. */
  static List<Token> scan(String text, Syntax syntax) {
    Lexer lexer = new Lexer(text, syntax);
    List<Token> tokens = new ArrayList<>();
    while (lexer.position < text.length()) {
      tokens.add(lexer.next());
    }
    return tokens;
  }

  private Token next() {
    if (sees(SPACE)) {
      return take(Token.Kind.SPACE, matcher.end());
    }
    if (text.startsWith(delimiter, position)) {
      return take(
          !delimiter.equals(USUAL_DELIMITER)
              ? Token.Kind.BREAK
              : syntax.has(Trait.BATCHES) ? Token.Kind.SYMBOL : Token.Kind.SEMICOLON,
          position + delimiter.length());
    }
    if (betweenStatements && sees(DELIMITER)) {
      delimiter = matcher.group(1);
      return take(Token.Kind.BREAK, matcher.end());
    }
    if (syntax.has(Trait.BATCHES) && sees(GO)) {
      return take(Token.Kind.BREAK, matcher.end());
    }
    if (sees(syntax.has(Trait.HASH_COMMENTS) ? HASH_COMMENT : LINE_COMMENT)) {
      return take(Token.Kind.COMMENT, matcher.end());
    }
    if (text.startsWith("/*", position)) {
      return take(Token.Kind.COMMENT, endOfComment());
    }
    for (Syntax.Quote quote : syntax.quotes()) {
      if (sees(quote.opening)) {
        String opening = matcher.group();
        if (!sees(quote.whole)) {
          throw new UnclosedException("quote " + opening, line);
        }
        return take(quote.kind, matcher.end());
      }
    }
    if (sees(WORD)) {
      // As in END$$.
      int cut = matcher.group().indexOf(delimiter);
      return take(Token.Kind.WORD, cut > 0 ? position + cut : matcher.end());
    }
    if (sees(PARAMETER)) {
      return take(Token.Kind.PARAMETER, matcher.end());
    }
    return take(Token.Kind.SYMBOL, position + (text.startsWith("::", position) ? 2 : 1));
  }

  private int endOfComment() {
    int depth = 1;
    for (int at = position + 2; at < text.length(); at++) {
      if (text.startsWith("*/", at)) {
        at++;
        if (--depth == 0) {
          return at + 1;
        }
      } else if (syntax.has(Trait.NESTED_COMMENTS) && text.startsWith("/*", at)) {
        at++;
        depth++;
      }
    }
    throw new UnclosedException("comment", line);
  }

  private boolean sees(Pattern pattern) {
    return matcher.usePattern(pattern).region(position, text.length()).lookingAt();
  }

  private Token take(Token.Kind kind, int end) {
    Token token = new Token(kind, text.substring(position, end), line);
    position = end;
    line += (int) token.text().chars().filter(character -> character == '\n').count();
    if (token.counts()) {
      betweenStatements = kind == Token.Kind.BREAK || kind == Token.Kind.SEMICOLON;
    }
    return token;
  }
}
