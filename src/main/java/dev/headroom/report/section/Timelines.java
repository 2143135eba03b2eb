package dev.headroom.report.section;

import static dev.headroom.report.document.Block.aside;
import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.paragraph;
import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.result.Drill;
import dev.headroom.result.Timeline;
import dev.headroom.result.step.Step;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run from start to end, warm-ups and all. */
public record Timelines(Assessment backend, Timeline timeline) {
  public static Block of(Study study) {
    return section(
        "Timeline",
        group(study.backends().stream().map(Timelines::of)),
        aside(
            study.baseline().backend().isDrill()
                ? "Each line marks an event, and its shade lasts until the recovery. A response time is drawn where its transaction was due."
                : "The shaded periods were measured; the rest is warm-up and changes of load."));
  }

  private static Block of(Assessment each) {
    List<Timeline> runs = each.source().timelines().getOrDefault(each.backend().name(), List.of());
    return runs.isEmpty() && !each.steps().isEmpty()
        ? paragraph(
            each.name() + " has no timeline, as its seconds were not found in intervals.csv.")
        : group(runs.stream().map(run -> new Timelines(each, run).charts()));
  }

  private Block charts() {
    Chart load = chart("Load", StepPlots.load(backend.cutoff().by()), Timeline.Point::load);
    Chart throughput = chart("Throughput", Axis.linear("TPS"), Timeline.Point::tps);
    Chart response = chart("Response", Axis.log("mean response, ms"), Timeline.Point::meanMs);
    backend.result().limits().stream()
        .filter(Limit::isMeanOfAll)
        .forEach(limit -> response.lineAcross(limit.limitMs(), "limit"));
    return isDrill() ? Chart.row(throughput, response) : Chart.row(load, throughput, response);
  }

  private Chart chart(String what, Axis y, Function<Timeline.Point, @Nullable Double> figure) {
    String title = what + " of " + backend.nameOf(timeline.repeat());
    Chart chart = Chart.lines(title, Axis.linear(isDrill() ? "seconds" : "minutes"), y);
    Chart.Series series = chart.add(backend.name(), backend.position());
    long expected = timeline.points().get(0).second();
    for (Timeline.Point point : backend.points(timeline)) {
      // Nothing is drawn across the time before a run was resumed.
      if (point.second() > expected) {
        series.lineTo(x(point.second()), null);
      }
      series.lineTo(x(point.second()), figure.apply(point));
      expected = point.second() + point.seconds();
    }
    if (isDrill()) {
      for (Drill event :
          Iterables.filter(
              backend.backend().drills(), each -> each.repeat() == timeline.repeat())) {
        double start = x(event.second());
        chart.shade(
            start, start + requireNonNullElse(event.recoverySeconds(), event.watchedSeconds()));
        chart.lineUp(start, event.name(), backend.position() + 1);
      }
    } else {
      for (Step step : backend.backend().allStepsOf(timeline.repeat())) {
        chart.shade(x(step.firstSecond()), x(step.endSecond()));
      }
    }
    return chart;
  }

  private boolean isDrill() {
    return backend.backend().isDrill();
  }

  private double x(long second) {
    return (second - timeline.points().get(0).second()) / (isDrill() ? 1.0 : 60);
  }
}
