package dev.headroom.workload.tpcc.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.config.section.Plans;
import dev.headroom.random.Rng;
import dev.headroom.workload.Mix;
import dev.headroom.workload.tpcc.TpccWorkload;
import dev.headroom.workload.tpcc.data.NuRand;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputsTest {
  private static final int DRAWS = 200_000;

  private final Inputs inputs = new Inputs(Plans.tpcc(Plans.with("tpcc.warehouses=5")), 42);
  private final Inputs.Terminal terminal = inputs.terminal(2, 50);
  private final Rng random = Rng.of(42, "test", 0);

  @Test
  void spellsLastNames() {
    assertThat(NuRand.lastName(371)).isEqualTo("PRICALLYOUGHT");
    assertThat(NuRand.lastName(40)).isEqualTo("BARPRESBAR");
  }

  @Test
  void everyLoadConstantGetsALawfulPartner() {
    for (int loadC = 0; loadC <= 255; loadC++) {
      for (int seed = 0; seed < 20; seed++) {
        assertThat(Math.abs(NuRand.namesForRun(seed, loadC).c() - loadC))
            .isBetween(65, 119)
            .isNotIn(96, 112);
      }
    }
  }

  @Test
  void nuRandHasTheDistributionThatItsDefinitionGives() {
    double[] expected = new double[1000];
    for (int p = 0; p <= 255; p++) {
      for (int q = 0; q <= 999; q++) {
        expected[((p | q) + 77) % 1000] += DRAWS / 256_000.0;
      }
    }
    int[] seen = new int[1000];
    NuRand names = new NuRand(255, 0, 999, 77);
    IntStream.range(0, DRAWS).forEach(i -> seen[names.next(random)]++);

    IntStream.range(0, 1000)
        .forEach(
            n ->
                assertThat((double) seen[n])
                    .isCloseTo(expected[n], within(5 * Math.sqrt(expected[n]) + 1)));
  }

  @Test
  void newOrdersMeetTheRatesOfTheSpecification() {
    List<NewOrder> orders =
        Stream.generate(() -> inputs.newOrder(terminal, random)).limit(DRAWS).toList();
    List<NewOrder.Line> lines = orders.stream().flatMap(order -> order.lines().stream()).toList();

    assertThat(
            share(
                orders,
                order -> order.lines().get(order.lines().size() - 1).item() == Inputs.UNKNOWN_ITEM))
        .isBetween(0.009, 0.011);
    assertThat(share(lines, line -> line.supplier() != terminal.warehouse()))
        .isBetween(0.0095, 0.0105);
    assertThat((double) lines.size() / DRAWS).isBetween(9.95, 10.05);
    assertThat(orders.stream().map(order -> order.lines().size()).distinct())
        .hasSize(11)
        .allMatch(size -> size >= 5 && size <= 15);
    assertThat(lines.stream().map(NewOrder.Line::supplier).distinct()).containsOnly(1, 2, 3, 4, 5);
    assertThat(lines.stream().map(NewOrder.Line::quantity).distinct())
        .containsOnly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
  }

  @Test
  void paymentsMeetTheRatesOfTheSpecification() {
    List<Payment> payments =
        Stream.generate(() -> inputs.payment(terminal, random)).limit(DRAWS).toList();

    assertThat(share(payments, payment -> payment.customer().warehouse() != payment.warehouse()))
        .isBetween(0.145, 0.155);
    assertThat(share(payments, payment -> payment.customer().byName())).isBetween(0.595, 0.605);
    assertThat(payments)
        .allMatch(
            payment ->
                payment.customer().warehouse() != payment.warehouse()
                    || payment.customer().district() == payment.district());
  }

  @Test
  void placementSeatsEachUserForGood() {
    Inputs filling =
        new Inputs(Plans.tpcc(Plans.with("tpcc.warehouses=5", "tpcc.placement=fill")), 42);

    assertThat(IntStream.range(0, 50).mapToObj(user -> inputs.terminal(user, 50)))
        .doesNotHaveDuplicates();
    assertThat(inputs.terminal(7, 8)).isEqualTo(new Inputs.Terminal(3, 2, 5));
    assertThat(filling.terminal(17, 21)).isEqualTo(new Inputs.Terminal(2, 8, 3));
  }

  @Test
  void theStandardMixPausesAsLongAsTheRulesSay() {
    Mix mix = new TpccWorkload(Plans.tpcc(Plans.with()), 42).mix();

    assertThat(mix.names())
        .containsExactly("new-order", "payment", "order-status", "delivery", "stock-level");
    assertThat(mix.pauseSeconds()).isCloseTo(20.99, within(1e-9));
    DoubleSummaryStatistics pause =
        DoubleStream.generate(() -> mix.pauseNanos(3, 0, random) / 1e9)
            .limit(DRAWS)
            .summaryStatistics();
    assertThat(pause.getMin()).as("keying a New-Order").isCloseTo(18, within(0.01));
    assertThat(pause.getAverage()).as("plus thinking after a Delivery").isCloseTo(23, within(0.05));
    assertThat(pause.getMax()).isEqualTo(68);
  }

  private static <T> double share(List<T> values, Predicate<T> test) {
    return (double) values.stream().filter(test).count() / values.size();
  }
}
