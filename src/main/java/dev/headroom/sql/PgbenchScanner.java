package dev.headroom.sql;

import com.google.common.base.Verify;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script of pgbench into its commands. Lines are counted from 0. */
public final class PgbenchScanner {
  /** The name in group 1. pgbench finds one anywhere, even in quotes and after a word. */
  public static final Pattern VARIABLE =
      Pattern.compile("(?<!:):([A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)");

  private static final Pattern META = Pattern.compile("(\\S*+)((?:\\\\\\r?\\n|[^\\r\\n])*+)");

  public sealed interface Item {
    int line();
  }

  /** One statement, or several where {@code \;} joins them. */
  public record Query(List<Statement> statements) implements Item {
    @Override
    public int line() {
      return statements.get(0).line();
    }
  }

  /** {@code name} is in lower case, without its backslash. */
  public record Meta(String name, String arguments, int line) implements Item {}

  private final String text;
  private final List<Item> items = new ArrayList<>();
  private final List<Statement> statements = new ArrayList<>();
  private final List<Token> tokens = new ArrayList<>();
  private int brackets;

  private PgbenchScanner(String text) {
    this.text = text;
  }

  /** Throws {@link BadSqlException}. */
  public static List<Item> scan(String text) {
    return new PgbenchScanner(text).items();
  }

  /** The variables that would be pasted into a statement, but not those in its comments. */
  public static List<String> variables(Statement statement) {
    String code = statement.rewritten(token -> token.isCode() ? token.text() : " ");
    return VARIABLE.matcher(code).results().map(found -> found.group(1)).toList();
  }

  private List<Item> items() {
    ScriptLexer lexer = new ScriptLexer(text, Syntax.PGBENCH, ScriptLexer.Mark.START);
    while (lexer.hasNext()) {
      Token token = lexer.next();
      if (token.text().equals("\\")) {
        lexer = new ScriptLexer(text, Syntax.PGBENCH, afterBackslash(lexer.mark()));
      } else if (token.kind() == Token.Kind.SEMICOLON && brackets <= 0) {
        endQuery();
      } else if (token.isCode() || !tokens.isEmpty() || token.text().startsWith("/*+")) {
        brackets += token.text().equals("(") ? 1 : token.text().equals(")") ? -1 : 0;
        tokens.add(token);
      }
    }
    endQuery();
    return items;
  }

  private ScriptLexer.Mark afterBackslash(ScriptLexer.Mark at) {
    if (text.startsWith(":", at.position())) {
      return at;
    }
    if (text.startsWith(";", at.position())) {
      endStatement();
      return at.after(";");
    }
    endQuery();
    Matcher meta = META.matcher(text).region(at.position(), text.length());
    Verify.verify(meta.lookingAt());
    String arguments = meta.group(2).replaceAll("\\\\\\r?\\n", " ").strip();
    items.add(new Meta(meta.group(1).toLowerCase(Locale.ROOT), arguments, at.line()));
    return at.after(meta.group());
  }

  private void endStatement() {
    Statement.of(tokens, Syntax.PGBENCH).ifPresent(statements::add);
    tokens.clear();
    brackets = 0;
  }

  private void endQuery() {
    endStatement();
    if (!statements.isEmpty()) {
      items.add(new Query(List.copyOf(statements)));
      statements.clear();
    }
  }
}
