package dev.headroom.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.section.PlanReader;
import dev.headroom.config.section.Plans;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ApiTest {
  static final Workload PING =
      Workload.of(Transaction.of("ping", "select :n + 1").param("n", "uniform(1, 9)"));

  @TempDir Path directory;

  @Test
  void aCancelledRunKeepsItsSteps() throws InterruptedException {
    CountDownLatch measured = new CountDownLatch(1);
    RunningBenchmark running =
        Benchmark.of(
                PING.set("ramp", "{rates: [10, 11, 12, 13, 14, 15, 16], warmup: 0s, measure: 2s}"))
            .on(Backend.of("jdbc:h2:mem:api").connections(1))
            .into(directory)
            .with(
                new Benchmark.Listener() {
                  @Override
                  public void measured(String backend, Step step) {
                    measured.countDown();
                  }
                })
            .start();
    measured.await();
    running.cancel();
    Result result = running.await();
    assertThat(result.isComplete()).isFalse();
    assertThat(result.backends().get(0).steps()).isNotEmpty();
    assertThat(result.serves(1).state()).isEqualTo(Verdict.State.UNCLEAR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{limits: [{transaction: payment, metric: p99, limit: 1s}]}",
        "{limits: {transaction: payment, metric: p99, limit: 1s}}",
        "{transaction: payment, metric: p99}"
      })
  void aLimitIsAddedToThoseOfTheFile(String cutoff) {
    Workload workload =
        Workload.fromYaml(Plans.SMALLEST + "cutoff: " + cutoff)
            .limit(Metric.MEAN, Duration.ofSeconds(2));

    assertThat(PlanReader.read(workload.on(List.of()), Map.of()).cutoff().limits())
        .extracting(limit -> limit.metric() + " " + limit.transaction() + " " + limit.time())
        .containsExactly("p99 payment 1s", "mean all 2s");
  }

  @Test
  void aMistakeInTheWorkloadIsExplained() {
    assertThatThrownBy(
            Benchmark.of(Workload.of(Transaction.of("t", "select :missing")))
                    .on(Backend.of("jdbc:h2:mem:api"))
                ::run)
        .isInstanceOf(HeadroomException.class)
        .hasMessageContaining(":missing is not defined");
  }
}
