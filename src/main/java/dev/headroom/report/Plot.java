package dev.headroom.report;

import dev.headroom.report.Chart.Axis;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Steps as the lines and symbols of a chart that has users along the bottom. */
final class Plot {
  static final Axis USERS = Axis.linear("users");

  /** A figure of a step; empty where it has none. */
  @FunctionalInterface
  interface Figure {
    Figure MEAN = step -> Optional.ofNullable(step.responseMs()).map(Times::mean);

    Optional<Double> of(Step step);
  }

  private Plot() {}

  /** One line a backend. */
  static Chart byBackend(Lineup lineup, String title, Axis y, Figure figure) {
    return Chart.lines(
        title, USERS, y, lines(lineup, Contender::steps, figure, step -> null), List.of());
  }

  /** For each backend, in its own look, through the steps that are chosen of it. */
  static List<Chart.Series> lines(
      Lineup lineup,
      Function<Contender, List<Step>> steps,
      Figure figure,
      Function<Step, Step.@Nullable Range> range) {
    return lineup.all().stream()
        .map(each -> series(each.name(), each.style(), steps.apply(each), figure, range))
        .toList();
  }

  static Chart.Series series(String name, int style, List<Step> steps, Figure figure) {
    return series(name, style, steps, figure, step -> null);
  }

  /** A symbol for each window, and a line through the middle one of the valid ones at each load. */
  private static Chart.Series series(
      String name,
      int style,
      List<Step> steps,
      Figure figure,
      Function<Step, Step.@Nullable Range> range) {
    Map<Integer, List<Double>> loads = new TreeMap<>();
    steps.stream()
        .filter(step -> step.verdict() != Verdict.INVALID)
        .forEach(
            step ->
                figure
                    .of(step)
                    .ifPresent(
                        loads.computeIfAbsent(step.users(), users -> new ArrayList<>())::add));
    return new Chart.Series(
        name,
        style,
        loads.entrySet().stream()
            .map(
                load ->
                    Chart.pair(
                        load.getKey(),
                        load.getValue().stream()
                            .sorted()
                            .skip(Math.max(0, load.getValue().size() - 1) / 2)
                            .findFirst()
                            .orElse(null)))
            .toList(),
        steps.stream()
            .flatMap(
                step ->
                    figure
                        .of(step)
                        .map(
                            y ->
                                new Chart.Point(
                                    step.users(), y, range.apply(step), look(step), step.ruling()))
                        .stream())
            .toList());
  }

  private static Chart.Look look(Step step) {
    return step.verdict() == Verdict.INVALID
        ? Chart.Look.INVALID
        : step.drifting() ? Chart.Look.UNSETTLED : Chart.Look.SOUND;
  }
}
