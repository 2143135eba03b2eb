package dev.headroom.sql;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the statements of a text. It holds little more than one at a time. */
public final class ScriptSplitter {
  private static final int MOST_MEGABYTES = 32;
  private static final Pattern END_OF_ROWS = Pattern.compile("\\\\\\.\\r?(?:\\n|\\z)");

  private final Iterator<String> chunks;
  private final Syntax syntax;
  private final boolean script;
  private String text = "";
  private ScriptLexer.Mark at = ScriptLexer.Mark.START;
  private boolean inRows;
  private long passed;

  private ScriptSplitter(Iterator<String> chunks, Syntax syntax, boolean script) {
    this.chunks = chunks;
    this.syntax = syntax;
    this.script = script;
  }

  /** Splits a setup, which may be a dump and has no parameters. Each chunk ends with its line. */
  public static ScriptSplitter ofScript(Iterator<String> chunks, Syntax syntax) {
    return new ScriptSplitter(chunks, syntax, true);
  }

  /** Throws {@link BadSqlException}. What holds nothing but comments is left out. */
  public static List<Statement> split(String text, Syntax syntax) {
    ScriptSplitter splitter = new ScriptSplitter(List.of(text).iterator(), syntax, false);
    return Stream.generate(splitter::next)
        .takeWhile(Optional::isPresent)
        .map(Optional::get)
        .toList();
  }

  /** Throws {@link BadSqlException}. Rows of a COPY that were not asked for are skipped. */
  public Optional<Statement> next() {
    while (inRows) {
      nextRows();
    }
    while (true) {
      ScriptLexer lexer = new ScriptLexer(text, syntax, at);
      List<Token> tokens = new ArrayList<>();
      boolean ended = readStatement(lexer, tokens);
      if (!ended && chunks.hasNext()) {
        readMore();
        continue;
      }
      at = lexer.mark();
      Optional<Statement> statement = Statement.of(tokens, syntax);
      if (statement.isPresent() || !ended) {
        inRows =
            script && statement.filter(each -> new DumpStatement(each).copiesRows()).isPresent();
        if (inRows) {
          int lineEnd = text.indexOf('\n', at.position());
          advanceTo(lineEnd < 0 ? text.length() : lineEnd + 1);
        }
        return statement;
      }
    }
  }

  /** The rows that follow a COPY, in chunks of whole lines. */
  public Stream<String> rows() {
    return Stream.generate(() -> inRows ? nextRows() : null).takeWhile(Objects::nonNull);
  }

  private String nextRows() {
    if (at.position() == text.length()) {
      if (!chunks.hasNext()) {
        throw new BadSqlException(
            "the rows of a COPY have no closing \\. line, so the file is cut short; dump it again",
            at.line());
      }
      readMore();
    }
    int start = at.position();
    Matcher end = END_OF_ROWS.matcher(text);
    for (int found = text.indexOf("\\.", start);
        found >= 0;
        found = text.indexOf("\\.", found + 1)) {
      if ((found == start || text.charAt(found - 1) == '\n')
          && end.region(found, text.length()).lookingAt()) {
        inRows = false;
        advanceTo(end.end());
        return text.substring(start, found);
      }
    }
    return advanceTo(text.length());
  }

  /** How many characters it has gone through. */
  public long position() {
    return passed + at.position();
  }

  /** Tells whether it found the statement's end. */
  private boolean readStatement(ScriptLexer lexer, List<Token> tokens) {
    boolean inserts = false;
    boolean inValues = false;
    try {
      for (boolean first = script && !syntax.has(Syntax.Trait.BATCHES); lexer.hasNext(); ) {
        Token token = inValues ? lexer.nextValues() : lexer.next();
        if (token.kind() == Token.Kind.BREAK
            || (token.kind() == Token.Kind.SEMICOLON && (inserts || !isInBlock(tokens)))) {
          return true;
        }
        tokens.add(token);
        inserts |= first && token.text().equalsIgnoreCase("insert");
        inValues |= inserts && token.text().equalsIgnoreCase("values");
        first &= !token.isCode();
      }
    } catch (BadSqlException unclosed) {
      if (!chunks.hasNext()) {
        throw unclosed;
      }
    }
    return false;
  }

  /** Reads at least as much again, so that a long statement is not read over and over. */
  private void readMore() {
    int kept = text.length() - at.position();
    if (kept > MOST_MEGABYTES * 1_000_000) {
      throw new BadSqlException(
          "the statement that starts here is over %s MB, or has a quote that is never closed; split it up"
              .formatted(MOST_MEGABYTES),
          at.line());
    }
    String more = text.substring(at.position());
    do {
      more += chunks.next();
    } while (chunks.hasNext() && more.length() < Math.min(2L * kept, MOST_MEGABYTES * 1_000_000L));
    passed += at.position();
    text = more;
    at = new ScriptLexer.Mark(0, at.line(), at.delimiter());
  }

  private String advanceTo(int position) {
    String skipped = text.substring(at.position(), position);
    at = at.after(skipped);
    return skipped;
  }

  private static boolean isInBlock(List<Token> soFar) {
    Words words = Words.among(soFar);
    if (words.is(0, "create rule", "create or replace rule")) {
      return words.indexes().map(words::depthChange).sum() > 0;
    }
    if (!words.definesRoutine() && !(words.is(0, "begin") && !words.beginsTransaction())) {
      return false;
    }
    int depth = 0;
    int brackets = 0;
    for (int index = 0; index < words.size(); index++) {
      // A parameter may be named begin.
      brackets += words.depthChange(index);
      depth +=
          switch (brackets > 0 ? "" : words.keywordAt(index)) {
            case "begin" -> 1;
            case "case" -> words.is(index - 1, "end") ? 0 : 1;
            case "end" -> closesUncountedBlock(words, index) ? 0 : -1;
            default -> 0;
          };
    }
    return depth > 0;
  }

  /**
   * Some beginnings are not counted, since IF and REPEAT are functions too. The END of {@code case
   * ... end for update} is not theirs, as no semicolon comes before it.
   */
  private static boolean closesUncountedBlock(Words words, int end) {
    return words.is(end, "end repeat")
        || words.is(end - 1, "; end if", "; end loop", "; end while", "; end for");
  }
}
