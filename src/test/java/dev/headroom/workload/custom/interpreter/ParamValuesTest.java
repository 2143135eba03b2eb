package dev.headroom.workload.custom.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.config.Plans;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.random.Rng;
import dev.headroom.sql.Untyped;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParamValuesTest {
  private static final int DRAWS = 20_000;

  @TempDir Path directory;

  private List<Map<String, Object>> draw(String... params) {
    CustomPlan plan =
        (CustomPlan)
            Plans.read(
                    "custom: {transactions: [{name: t, sql: select 1}]}\nbackends: [{name: a, url: 'jdbc:h2:mem:a'}]",
                    Map.of(),
                    Arrays.stream(params)
                        .map(param -> "custom.transactions.t.params." + param)
                        .toArray(String[]::new))
                .workload();
    ParamValues draws =
        new ParamValues(
            plan.transactions().get(0).params(),
            new ParamValues.Sources(plan.files(), Map.of(), 42));
    Rng random = Rng.of(42, "test", 0);
    return Stream.generate(() -> draws.next(random, 6)).limit(DRAWS).toList();
  }

  private Map<Object, Long> counts(String generator) {
    return draw("p=" + generator).stream()
        .collect(Collectors.groupingBy(values -> values.get("p"), Collectors.counting()));
  }

  @Test
  void eachGeneratorGivesAllOfItsRangeAndNothingElse() {
    assertThat(counts("uniform(-1, 1)")).containsOnlyKeys(-1, 0, 1);
    assertThat(counts("uniform(2147483647, 2147483648)"))
        .containsOnlyKeys(2147483647L, 2147483648L);
    assertThat(counts("NURand(3, 5, 8)")).containsOnlyKeys(5, 6, 7, 8);
    assertThat(counts("decimal(0.99, 1.0)"))
        .containsOnlyKeys(new BigDecimal("0.99"), new BigDecimal("1.00"));
    assertThat(counts("choice(1, 2.5)")).containsOnlyKeys(1, new BigDecimal("2.5"));
    assertThat(counts("choice(true, False)")).containsOnlyKeys(true, false);
    assertThat(counts("choice(007, 'a, b''s')"))
        .containsOnlyKeys(new Untyped("007"), new Untyped("a, b's"));
    assertThat(counts("20")).containsOnlyKeys(20);
    assertThat(counts("weighted(7, 3, 8, 1, 9, 0)"))
        .containsOnlyKeys(7, 8)
        .hasEntrySatisfying(
            8, count -> assertThat(count).isCloseTo(DRAWS / 4, withinPercentage(5)));
    assertThat(counts("quoted(uniform(1, 2))"))
        .containsOnlyKeys(new Untyped("1"), new Untyped("2"));
    assertThat(counts("scattered(5, 8, 1)")).containsOnlyKeys(5, 6, 7, 8);
    Map<Object, Long> stretches = counts("quantiles(1, 2, 5)");
    assertThat(stretches).containsOnlyKeys(1, 2, 3, 4, 5);
    assertThat(stretches.get(1)).isCloseTo(DRAWS / 2, withinPercentage(5));
    assertThat(counts("user")).containsOnlyKeys(7);
    assertThat(counts("uuid()")).hasSize(DRAWS);
    assertThat(counts("timestamp(2024-02-29 23:59:59, 2024-03-01)"))
        .containsOnlyKeys(
            LocalDateTime.parse("2024-02-29T23:59:59"), LocalDateTime.parse("2024-03-01T00:00"));
    assertThat(
            counts("text(2, 4)").keySet().stream()
                .map(text -> ((Untyped) text).text().length())
                .distinct())
        .containsExactlyInAnyOrder(2, 3, 4);
  }

  @Test
  void zipfFollowsItsLaw() {
    Map<Object, Long> counts = counts("zipf(11, 13, 2)");

    assertThat(counts).containsOnlyKeys(11, 12, 13);
    for (int rank = 1; rank <= 3; rank++) {
      assertThat((double) counts.get(10 + rank))
          .isCloseTo(DRAWS / (1 + 1 / 4.0 + 1 / 9.0) / (rank * rank), withinPercentage(5));
    }
  }

  @Test
  void theColumnsOfAFileComeFromOneRowAndTheSameSeedGivesTheSameValues() throws IOException {
    Path file = Files.writeString(directory.resolve("a.csv"), "ID;Price\n1;0,5\n2;\n");
    String[] params = {"a=csv('" + file + "', id)", "b=csv('" + file + "', price, decimal-comma)"};

    assertThat(
            draw(params).stream()
                .map(values -> Arrays.asList(values.get("a"), values.get("b")))
                .distinct())
        .containsExactlyInAnyOrder(
            Arrays.asList(new Untyped("1"), new Untyped("0.5")),
            Arrays.asList(new Untyped("2"), null));
    assertThat(draw("p=zipf(1, 1000)", "q=text(9)"))
        .isEqualTo(draw("p=zipf(1, 1000)", "q=text(9)"));
  }
}
