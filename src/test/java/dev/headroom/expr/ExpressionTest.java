package dev.headroom.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.Fuzz;
import dev.headroom.text.BadValueException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** PgbenchIT holds them against pgbench itself. */
class ExpressionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          1 + 2 * 3 - :i          ; 19
          ~ 1 + 2 | 8             ; -4
          5 / 3 + 5 / 2.0         ; 3.5
          0.1 * 3                 ; 0.3
          1 / 3e5                 ; 3.33333333333333e-06
          int(2.5) + int(3.5)     ; 6
          5 or 0                  ; true
          null or true            ; NULL
          false and 1 / 0 = 1     ; false
          'it''s' = 'it''s'       ; true
          '007' = '7'             ; false
          '7' * 2 = 14            ; true
          hash(10, 5432)          ; -5817877081768721676
          hash_fnv1a(10, 5432)    ; -7793829335365542153
          """)
  void itGivesWhatTheManualSays(String text, String value) {
    assertThat(Values.text(Expressions.value(text))).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 +                          | it ends too early
          1 == 2                       | = is out of place
          seats = 0                    | write :seats for a variable
          randon(1, 2)                 | did you mean random?
          random(1)                    | random takes 2 arguments, and has 1
          9223372036854775808          | too large a number
          9223372036854775807 + 1      | out of range
          'a' + 1                      | a number is needed
          random(2, 1)                 | ends before it starts
          random_gaussian(1, 9, 1)     | at least 2
          java.lang.System.exit(1)     | java means nothing here
          """)
  void aMistakeIsNamed(String text, String message) {
    assertThatThrownBy(() -> Expressions.value(text))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(message);
  }

  @Test
  void sizeAndNestingAreLimited() {
    assertThat(Expressions.value("1" + "+1".repeat(150))).isEqualTo(151L);
    assertThatThrownBy(() -> Expressions.value("1" + "+1".repeat(2_000)))
        .hasMessageContaining("4000 characters");
    assertThat(Expressions.value("choice(" + "same (x), ".repeat(900) + "same (x))"))
        .isEqualTo("same (x)");
    assertThatThrownBy(() -> Expressions.value("choice(1) + " + "-".repeat(9_000) + "1"))
        .hasMessageContaining("nested");
    Stream.of("1+", "(", "-", "abs(", "not ", "case when ")
        .forEach(
            opening ->
                assertThatThrownBy(() -> Expressions.value(opening.repeat(300) + "1"))
                    .hasMessageContaining("nested"));
  }

  @Test
  void damagedTextGivesAValueOrAMessage() {
    long refused =
        Fuzz.seeds(3_000)
            .filter(
                seed -> {
                  SplittableRandom random = new SplittableRandom(seed);
                  StringBuilder text =
                      new StringBuilder(
                          Expressions.truth(random, 4)
                              .replace("least", "random")
                              .replace("permute", "random_zipfian"));
                  int at = random.nextInt(text.length());
                  text.replace(
                      at,
                      at + random.nextInt(3),
                      Fuzz.pick(
                          List.of(
                              "", "(", ")", "'", ":", ",", ".", "e", "-", "\\", "\0", "é", "\ud83d",
                              " end "),
                          random));
                  try {
                    Values.text(Expressions.value(text.toString()));
                    return false;
                  } catch (BadValueException e) {
                    return true;
                  }
                })
            .count();

    assertThat(refused).isBetween(1L, Fuzz.seeds(3_000).count() - 1);
  }

  static Stream<Arguments> distributions() {
    NormalDistribution normal = new NormalDistribution();
    return Stream.of(
        Arguments.of("random(1, 20)", (DoubleUnaryOperator) i -> 1),
        Arguments.of(
            "random_exponential(1, 20, 3.0)",
            (DoubleUnaryOperator) i -> Math.exp(-3 * (i - 1) / 20) - Math.exp(-3 * i / 20)),
        Arguments.of(
            "random_gaussian(1, 20, 2.5)",
            (DoubleUnaryOperator) i -> normal.probability(5 * (i - 11) / 20, 5 * (i - 10) / 20)),
        Arguments.of(
            "random_zipfian(1, 20, 1.001)", (DoubleUnaryOperator) i -> Math.pow(i, -1.001)),
        Arguments.of("random_zipfian(1, 20, 2.5)", (DoubleUnaryOperator) i -> Math.pow(i, -2.5)));
  }

  @ParameterizedTest
  @MethodSource("distributions")
  void eachDistributionHasTheWeightsOfTheManual(String text, DoubleUnaryOperator weight) {
    Expression draw = Expression.parse(text);
    Scope scope = Expressions.scope(1);
    long[] counts = new long[20];
    for (int i = 0; i < 200_000; i++) {
      counts[(int) draw.whole(scope) - 1]++;
    }

    assertThat(
            new ChiSquareTest()
                .chiSquareTest(
                    IntStream.rangeClosed(1, 20).asDoubleStream().map(weight).toArray(), counts))
        .isGreaterThan(0.001);
  }
}
