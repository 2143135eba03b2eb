package dev.headroom.config.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.DrillPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.loadmodel.OpenLoop;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DrillSettingsTest {
  private static final String EVENT = "events: [{name: a, at: 1m, run: x}]";

  @Test
  void aRateMakesTheFileOneByRateAndEventsComeInTheOrderOfTime() {
    Plan plan =
        Plans.with(
            "drill={rate: 250, events: [{name: b, at: 2m, run: y}, {name: a, at: 1m, run: x}]}");
    assertThat(plan.ramp().by()).isEqualTo(OpenLoop.RATE);
    assertThat(plan.drill().events()).extracting(DrillPlan.Event::name).containsExactly("a", "b");
    assertThat(plan.drill().duration()).hasMinutes(7);
  }

  @Test
  void aReplicaHasThePrimarysAccountUnlessItNamesItsOwnAndBothAreSecret() {
    Plan plan =
        Plans.with(
            "backends.a.url=postgres://app:first@db1/shop",
            "backends.a.replicas=['postgres://db2/shop', 'postgres://ro:second@db3/shop']");
    assertThat(plan.backends().get(0).replicas())
        .extracting(Backend.Login::user)
        .containsExactly("app", "ro");
    assertThat(plan.redact("first second")).isEqualTo("*** ***");
    assertThat(plan.settings().toString()).contains("db3").doesNotContain("second");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("drill={" + EVENT + "}", "drill.users is missing"),
        Arguments.of("drill={users: 5, rate: 5, " + EVENT + "}", "drill.rate needs a run by rate"),
        Arguments.of("drill={users: 5}", "drill.events is missing"),
        Arguments.of(
            "drill={users: 5, events: [{name: a, at: 1m}]}", "drill.events.a.run is missing"),
        Arguments.of("drill={users: 5, events: [{name: a, at: 1s, run: x}]}", "make it 5s or more"),
        Arguments.of(
            "drill={users: 5, duration: 80s, recover-within: 30s, " + EVENT + "}",
            "make it 1m35s or more"),
        Arguments.of("cutoff.max-lag=5s", "needs a backend with `replicas`"),
        Arguments.of("backends.a.replicas=mariadb://db2/shop", "names another engine"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsNamed(String setting, String message) {
    assertThatThrownBy(() -> Plans.with(setting)).hasMessageContaining(message);
  }

  @Test
  void aWriteIsNeverSentToAReplica() {
    assertThatThrownBy(
            () ->
                Plans.read(
                    """
        custom: {transactions: [{name: t, route: replica, sql: delete from t}]}
        backends: [{name: a, url: 'postgres://db1/shop'}]
        """,
                    Map.of()))
        .hasMessageContaining("t has `route: replica`, but it changes rows");
  }
}
