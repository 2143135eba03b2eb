package dev.headroom.experiment.preflight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.cli.PrivatePostgres;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.data.DataManager;
import dev.headroom.experiment.output.SilentProgress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class LoadSpaceIT {
  @Test
  void aReloadFreesNoSpaceThatOtherPeoplesTablesTake() throws Exception {
    PrivatePostgres.assumeAvailable();
    try (PrivatePostgres postgres = new PrivatePostgres()) {
      Plan plan =
          Plans.with(
              "tpcc.warehouses=1", "backends.a.url=" + postgres.url(), "backends.a.connections=2");
      Testbed testbed = new Testbed(plan, new SilentProgress());
      new DataManager(testbed).load(false, (backend, done) -> {});

      testbed.connect(
          plan.backends().get(0),
          "measure",
          connected -> {
            long own = connected.sizes().dataBytes();
            assertThat(new LoadSpace(connected).replacedBytes())
                .isCloseTo(own, withinPercentage(5));

            postgres.execute(
                "create table theirs as select repeat('x', 1000) from generate_series(1, 100000)");

            assertThat(connected.sizes().dataBytes()).isGreaterThan(own + 100_000_000);
            assertThat(new LoadSpace(connected).replacedBytes())
                .isCloseTo(own, withinPercentage(25));
          });
    }
  }
}
