package dev.headroom.report.section;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.report.document.Chart;
import dev.headroom.report.document.Chart.Axis;
import dev.headroom.report.document.Chart.Look;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Steps as the lines and symbols of a chart against the load. */
public final class StepPlots {
  /** A figure of a step; empty where it has none. */
  @FunctionalInterface
  interface Figure {
    Optional<Double> of(Step step);
  }

  private StepPlots() {}

  public static Axis load(LoadModel by) {
    return Axis.linear(by.words().axis());
  }

  /** An empty chart, with a title such as "TPS against users". */
  static Chart against(Study study, String figure, Axis y) {
    String title = figure + " against " + study.by().words().axis();
    return Chart.lines(title, load(study.by()), y);
  }

  /** Draws a line at the load that production carries, where the workload names it. */
  static Chart withToday(Study study, Chart chart) {
    study
        .distinct(result -> result.about().current())
        .filter(Objects::nonNull)
        .forEach(load -> chart.lineUp(load.value(), "today", null));
    return chart;
  }

  /** A chart with one line for each backend. */
  static Chart byBackend(Study study, String name, Axis y, Figure figure) {
    Chart chart = against(study, name, y);
    for (Assessment each : study.backends()) {
      draw(chart.add(each.name(), each.position()), each.steps(), figure, step -> null);
    }
    return chart;
  }

  /** Draws a symbol for each step, and a line through the middle valid one at each load. */
  static void draw(
      Chart.Series series,
      List<Step> steps,
      Figure figure,
      Function<Step, Step.@Nullable Range> range) {
    Map<Double, List<Double>> loads = new TreeMap<>();
    for (Step step : steps) {
      Optional<Double> value = figure.of(step);
      value.ifPresent(y -> series.points().add(point(step, y, range.apply(step))));
      if (step.isValid()) {
        value.ifPresent(loads.computeIfAbsent(step.load(), load -> new ArrayList<>())::add);
      }
    }
    loads.forEach((load, values) -> series.lineTo(load, middle(values)));
  }

  static Chart.Point point(Step step, double y, Step.@Nullable Range range) {
    Look valid = step.drifting() ? Look.UNSETTLED : Look.SOUND;
    Look look = step.isValid() ? valid : Look.INVALID;
    return new Chart.Point(step.load(), y, range, look, step.verdictWithReason());
  }

  /** Empty for a cutoff that has no lower bound to stand on. */
  static Optional<Chart.Point> cutoff(double x, Cutoff cutoff) {
    return cutoff
        .served()
        .map(any -> Chart.Point.at(x, cutoff.estimate(), CutoffText.brief(cutoff)));
  }

  private static @Nullable Double middle(List<Double> values) {
    return values.isEmpty() ? null : values.stream().sorted().toList().get((values.size() - 1) / 2);
  }
}
