package dev.headroom.grow.fill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.Tokenizer;
import java.util.regex.Pattern;

/** Writes a check or an enum's labels in one way, however the server has spelled their values. */
final class RuleText {
  private static final Pattern FIRST_QUOTE_ESCAPED = Pattern.compile("[^']*\\\\'");
  private static final Pattern NEGATIVE = Pattern.compile("-\\((\\d[\\d.]*+)\\)");

  private RuleText() {}

  static String standard(String rule, Syntax syntax) {
    String text = syntax.has(Syntax.Trait.BACKSLASHES) ? unescaped(rule) : rule;
    StringBuilder standard = new StringBuilder();
    StringBuilder code = new StringBuilder();
    for (Tokenizer tokens = new Tokenizer(text, syntax); tokens.next(); ) {
      if (tokens.kind() == Token.Kind.STRING) {
        standard.append(withPlainNumbers(code)).append(Syntax.STANDARD.quoted(tokens.value()));
        code.setLength(0);
      } else {
        code.append(tokens.text());
      }
    }
    return standard + withPlainNumbers(code);
  }

  /** MySQL escapes a whole check once more, and gives each of its bytes as a character. */
  private static String unescaped(String rule) {
    if (!FIRST_QUOTE_ESCAPED.matcher(rule).lookingAt()) {
      return rule;
    }
    String text = rule.replaceAll("\\\\(['\\\\])", "$1");
    String decoded = new String(text.getBytes(ISO_8859_1), UTF_8);
    return new String(decoded.getBytes(UTF_8), ISO_8859_1).equals(text) ? decoded : text;
  }

  /** MySQL writes -5 as -(5). */
  private static String withPlainNumbers(CharSequence code) {
    return NEGATIVE.matcher(code).replaceAll("-$1");
  }
}
