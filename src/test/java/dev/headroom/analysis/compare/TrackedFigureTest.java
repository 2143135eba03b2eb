package dev.headroom.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.loadmodel.Load;
import dev.headroom.measure.Simulation;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Step;
import dev.headroom.stats.Estimate;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackedFigureTest {
  private static final Load LOAD = ClosedLoop.USERS.of(500);

  @TempDir Path directory;

  @Test
  void aPercentileOverRepeatsIsThatOfAllTheirTransactions() {
    Estimate p99 = response(Metric.P99, windows(Metric.P99, 10, 10, 400));
    Estimate median = response(Metric.P50, windows(Metric.P50, 10, 10, 400));

    assertThat(p99.value()).isCloseTo(400, withinPercentage(1));
    assertThat(median.value()).isCloseTo(10, withinPercentage(1));
    assertThat(p99.exact()).isTrue();
  }

  @Test
  void percentilesThatWereSavedWithoutHistogramsGiveOnlyBounds() {
    List<Step> old = new ArrayList<>();
    for (Step step : windows(Metric.P99, 10, 10, 400)) {
      Step.Judged judged = step.limits().get(0);
      old.add(
          step.ruled(
              step.ruling(),
              List.of(new Step.Judged(judged.ms(), judged.interval(), judged.verdict(), null))));
    }

    Estimate p99 = response(Metric.P99, old);

    assertThat(p99.exact()).isFalse();
    assertThat(p99.low()).isCloseTo(10, withinPercentage(1));
    assertThat(p99.high()).isCloseTo(400, withinPercentage(1));
  }

  @Test
  void aMeanOverWindowsWeighsEachByItsTransactions() {
    List<Step> steps = List.of(window(Metric.MEAN, 10, "3m"), window(Metric.MEAN, 50, "1m"));

    assertThat(response(Metric.MEAN, steps).value()).isCloseTo(20, withinPercentage(5));
  }

  private static List<Step> windows(Metric metric, int... millis) {
    return IntStream.of(millis).mapToObj(ms -> window(metric, ms, "2m")).toList();
  }

  private static Step window(Metric metric, int ms, String length) {
    return Simulation.of(
            SimulatedAgent.Service.taking(() -> ms / 1e3),
            "backends.a.connections=50",
            "cutoff.metric=" + metric,
            "ramp={measure: %s, max-measure: %s}".formatted(length, length))
        .run(LOAD.value());
  }

  /** From the saved file, as compare and trend read it. */
  private Estimate response(Metric metric, List<Step> steps) {
    BackendResult model = Samples.backend("a", ">500");
    Path folder = directory.resolve(metric.name());
    Samples.save(
        Samples.result(BackendResult.of("a", model.given(), steps, List.of(), model.runs())),
        folder);
    Result saved = ResultFolder.read(folder);
    return new TrackedFigure(TrackedFigure.Kind.RESPONSE, LOAD, new Limit(metric, List.of(), 1000))
        .of(Assessment.of(SavedResult.of(saved)).get(0))
        .orElseThrow();
  }
}
