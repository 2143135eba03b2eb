package dev.headroom.config.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Plan;
import dev.headroom.loadmodel.OpenLoop;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RatesAndLimitsTest {
  @Test
  void aListOfRatesImpliesTheOpenLoopWithNoPauses() {
    Plan plan =
        Plans.with("ramp.rates=[0.5, 12.25, 1k]", "current-rate=250", "backends.a.expect-rate=300");

    assertThat(plan.ramp().by()).isEqualTo(OpenLoop.RATE);
    assertThat(plan.ramp().listed()).containsExactly(0.5, 12.25, 1000.0);
    assertThat(Plans.tpcc(plan).pacing()).isZero();
    assertThat(plan.about().current()).hasToString("250 TPS");
    assertThat(plan.backends().get(0).facts().expected()).isEqualTo(OpenLoop.RATE.of(300));
    assertThat(Plans.with("ramp={by: rate, from: 0.1, to: 0.4, step: 0.1}").ramp().listed())
        .containsExactly(0.1, 0.2, 0.3, 0.4);
  }

  @Test
  void thePresetHasALimitForEachTypeThatRuns() {
    assertThat(
            Plans.with("cutoff.limits=TPCC").cutoff().limits().stream()
                .map(limit -> limit.label() + " " + limit.time()))
        .containsExactly(
            "p90 new-order 5s",
            "p90 payment 5s",
            "p90 order-status 5s",
            "p90 delivery 1m20s",
            "p90 stock-level 20s");
    assertThat(Plans.with("cutoff.limits=tpcc", "tpcc.mix.payment=1").cutoff().limits()).hasSize(1);
  }

  @Test
  void limitsAreComparedByWhatTheyMean() {
    assertThat(
            differences(
                "cutoff.limits=[{limit: 1s}, {transaction: [payment, delivery], metric: p99, limit: 2s}]",
                "cutoff.limits=[{transaction: [delivery, payment], metric: P99, limit: 2000ms}, {limit: 1s}]"))
        .isEmpty();
    assertThat(differences("cutoff.limits=[{limit: 1s}]", "cutoff.metric=mean")).isEmpty();
    assertThat(differences("cutoff.limits=tpcc", "cutoff.metric=mean"))
        .containsExactly("cutoff.limits");
  }

  private static List<String> differences(String one, String other) {
    return WorkloadIdentity.differences(
        List.of(Plans.with(one, "name=a").settings(), Plans.with(other, "name=a").settings()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ramp: {users: [1], rates: [2]}                           | ramp.rates cannot go with ramp.users
      ramp: {by: rate, users: [1]}                             | ramp.users cannot go with `by: rate`
      ramp: {by: users, rates: [1]}                            | ramp.rates cannot go with `by: users`
      ramp: {rates: [1], to: 5}                                | ramp.to cannot go with ramp.rates
      ramp: {rates: [2, 1]}                                    | ramp.rates must rise
      ramp: {rates: [0.001]}                                   | ramp.rates must be at least 0.01
      ramp: {by: rate, to: 1.000}                              | ramp.to could be thousands
      ramp: {from: 0.5}                                        | ramp.from
      current-rate: 5                                          | current-rate needs a run by rate
      cutoff: {limit: 1s, limits: tpcc}                        | cutoff.limit cannot go with cutoff.limits
      cutoff: {limits: []}                                     | cutoff.limits is an empty list
      cutoff: {limits: tpce}                                   | cutoff.limits cannot be 'tpce'
      cutoff: {limits: [{metric: p99}]}                        | cutoff.limits.0.limit is missing
      cutoff: {limits: [{limit: 1s, transaction: paymnt}]}     | payment
      cutoff: {limits: [{limit: 1s, transaction: []}]}         | must be all, or one or more types
      cutoff: {limits: [{limit: 1s}, {limit: 2s}]}             | cutoff.limits.1.limit is a second one
      """)
  void whatContradictsItselfIsRefusedWithItsLine(String line, String message) {
    assertThatThrownBy(() -> Plans.read(Plans.SMALLEST + line, Map.of()))
        .hasMessageContaining(".yaml:3: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "current-users=5",
        "target-users=5",
        "backends.a.expect-users=5",
        "backends.a.first-warmup-users=5",
        "tpcc.placement=fill"
      })
  void aRunByRateRefusesWhatNeedsUsers(String setting) {
    assertThatThrownBy(() -> Plans.with("ramp.by=rate", setting))
        .hasMessageContaining("a run by users");
  }
}
