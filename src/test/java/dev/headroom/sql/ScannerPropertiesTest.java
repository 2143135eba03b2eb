package dev.headroom.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.TestEngine;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.postgresql.core.Parser;

/**
 * SQL is put together from pieces whose meaning is known, and must be taken apart into the same.
 */
class ScannerPropertiesTest {
  private static final String SEED = "42";
  private static final String AWKWARD = ":;?'\"`[]$\\-/*#{}= \n\r\tabE1_é";

  /** What is written, what the driver must get, and the parameter that it is, if any. */
  private record Piece(String written, String sent, String parameter) {
    static Piece inert(String text) {
      return new Piece(text, text, null);
    }
  }

  private record Sample(TestEngine engine, List<List<Piece>> statements) {
    static String join(List<Piece> pieces, Function<Piece, String> text) {
      return pieces.stream().map(text).collect(joining(" ", "select ", " end_"));
    }

    String text() {
      return statements.stream()
          .map(pieces -> join(pieces, Piece::written))
          .collect(joining(engine == TestEngine.SQL_SERVER ? "\nGO\n" : ";"));
    }
  }

  @Property(seed = SEED, tries = 2000)
  void findsEveryParameterAndNothingElseAndChangesNoOtherCharacter(
      @ForAll("samples") Sample sample) {
    List<Statement> found = ScriptSplitter.split(sample.text(), sample.engine().syntax());

    assertThat(found).hasSameSizeAs(sample.statements());
    for (int index = 0; index < found.size(); index++) {
      List<Piece> pieces = sample.statements().get(index);
      assertThat(found.get(index).text()).isEqualTo(Sample.join(pieces, Piece::written));
      assertThat(found.get(index).jdbc()).isEqualTo(Sample.join(pieces, Piece::sent));
      assertThat(found.get(index).parameters().stream().map(Statement.Parameter::name))
          .containsExactlyElementsOf(
              pieces.stream().map(Piece::parameter).filter(Objects::nonNull).toList());
      assertThat(found.get(index).hasUnnamedParameter()).isFalse();
    }
  }

  @Property(seed = SEED, tries = 5000)
  void anyTextIsRefusedAsUnclosedOrCutWithNothingLostAndEveryLineRight(
      @ForAll("soup") String text, @ForAll TestEngine engine) {
    List<Token> tokens;
    try {
      tokens = ScriptLexer.scan(text, engine.syntax());
    } catch (BadSqlException e) {
      assertThat(text.split("\n", -1)[e.line()])
          .containsAnyOf("'", "\"", "`", "[", "$", "/*", "\r");
      return;
    }
    StringBuilder before = new StringBuilder();
    for (Token token : tokens) {
      assertThat(token.line()).isEqualTo(before.chars().filter(each -> each == '\n').count());
      before.append(token.text());
    }
    assertThat(before).hasToString(text);
    for (Statement statement : ScriptSplitter.split(text, engine.syntax())) {
      assertThat(text).contains(statement.text());
    }
  }

  /** The driver has a scanner of its own, and must see exactly the places that are bound. */
  @Property(seed = SEED, tries = 1000)
  void pgjdbcAgreesOnHowManyParametersThereAre(@ForAll("forPostgres") Sample sample)
      throws SQLException {
    for (Statement statement :
        ScriptSplitter.split(sample.text(), TestEngine.POSTGRESQL.syntax())) {
      assertThat(Parser.parseJdbcSql(statement.jdbc(), true, true, true, false, false))
          .singleElement()
          .satisfies(
              query -> assertThat(query.bindPositions).hasSameSizeAs(statement.parameters()));
    }
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.strings().withChars(AWKWARD).ofMaxLength(30);
  }

  @Provide
  Arbitrary<Sample> samples() {
    return Arbitraries.of(TestEngine.class).flatMap(this::samplesOf);
  }

  @Provide
  Arbitrary<Sample> forPostgres() {
    return samplesOf(TestEngine.POSTGRESQL);
  }

  private Arbitrary<Sample> samplesOf(TestEngine engine) {
    Arbitrary<Piece> parameters =
        Combinators.combine(
                Arbitraries.of("a", "User_2", "_x", "größe", "end", "e"),
                Arbitraries.of("", "(", "=", ",", "-"),
                Arbitraries.of("", ")", "::int", ","))
            .as(
                (name, before, after) ->
                    new Piece(
                        before + ":" + name + after,
                        before + "?" + after,
                        name.toLowerCase(Locale.ROOT)));
    Arbitrary<Piece> hidden =
        Combinators.combine(soup(), Arbitraries.of(hidingPlaces(engine)))
            .as((text, place) -> Piece.inert(place.apply(text + " :hidden; ?")));
    Arbitrary<Piece> plain =
        Arbitraries.of(
                "x::text",
                "x ::text",
                "@v:=1",
                "a[1:n]",
                "a[lo:hi]",
                "'k':v",
                "x$y$",
                "1 : z",
                "date'1'")
            .map(Piece::inert);
    return Arbitraries.oneOf(parameters, hidden, plain)
        .list()
        .ofMaxSize(8)
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(statements -> new Sample(engine, statements));
  }

  private static List<UnaryOperator<String>> hidingPlaces(TestEngine engine) {
    UnaryOperator<String> slashes = text -> text.replace("\\", "\\\\");
    UnaryOperator<String> escaped = text -> "'" + slashes.apply(text).replace("'", "\\'") + "'";
    UnaryOperator<String> doubled = text -> "'" + text.replace("'", "''") + "'";
    UnaryOperator<String> name = text -> '"' + text.replace("\"", "\"\"") + '"';
    UnaryOperator<String> backticks = text -> "`" + text.replace("`", "``") + "`";
    UnaryOperator<String> dollars = text -> "$tag$" + text + "$tag$";
    UnaryOperator<String> line = text -> "-- " + text.replaceAll("[\r\n]", "") + "\n";
    UnaryOperator<String> block = text -> "/* " + text.replace("*", "") + " */";
    UnaryOperator<String> nested = text -> "/* " + block.apply(text) + " :outer */";
    return switch (engine) {
      case H2 -> List.of(doubled, name, backticks, dollars, line, block);
      case POSTGRESQL ->
          List.of(doubled, text -> "E" + escaped.apply(text), name, dollars, line, block, nested);
      case MYSQL ->
          List.of(
              escaped,
              text -> doubled.apply(slashes.apply(text)),
              text -> name.apply(slashes.apply(text)),
              backticks,
              line,
              text -> "#" + line.apply(text),
              block);
      case SQL_SERVER ->
          List.of(doubled, name, text -> "[" + text.replace("]", "]]") + "]", line, block, nested);
    };
  }
}
