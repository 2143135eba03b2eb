package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.ResponseCurve;
import dev.headroom.config.model.Limit;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.TransactionFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Response time against the load: as it was judged, by percentile, and by type of transaction. */
record Curves(ComparedResults results) {
  private static final List<Map.Entry<String, Function<Times, Double>>> PERCENTILES =
      List.of(
          Map.entry("p50", Times::p50),
          Map.entry("p90", Times::p90),
          Map.entry("p95", Times::p95),
          Map.entry("p99", Times::p99),
          Map.entry("p99.9", Times::p999));

  Block response() {
    return Block.group(
        charts(),
        aside(
            "Each curve averages neighbouring windows so that it never falls, and goes through the held cutoff. Between measured loads it is only a straight line. Its band comes from the windows' 95% intervals. The faint symbols are single windows: a hollow one had not settled, and a cross is invalid."));
  }

  /** One for each limit. */
  private Block charts() {
    int most =
        results.distinct(result -> result.limits().size()).max(Integer::compare).orElseThrow();
    return Chart.row(IntStream.range(0, most).mapToObj(this::response));
  }

  /** For the limit that set the first backend's cutoff. */
  Block binding() {
    return Chart.row(
        response(results.baseline().result().bindingIndex(results.baseline().cutoff())));
  }

  /** Against each result's limit at this place in its list. */
  private Chart response(int index) {
    List<Limit> judged =
        results.distinct(Result::limits).flatMap(all -> all.stream().skip(index).limit(1)).toList();
    List<Double> limits = judged.stream().map(Limit::limitMs).distinct().toList();
    List<Mark> marks = new ArrayList<>();
    limits.forEach(limit -> marks.add(Mark.across(limit, "limit")));
    for (ComparedBackend each : results.backends()) {
      Cutoff cutoff = each.cutoff();
      if (cutoff.sharp()) {
        marks.add(Mark.up(cutoff.least(), CutoffText.brief(cutoff), each.position()));
      }
    }
    marks.addAll(Plot.today(results));
    String metric = judged.stream().map(Limit::label).distinct().collect(joining(" or "));
    return Chart.lines(
        Plot.against("Response time", results),
        Plot.load(results.by()),
        Axis.log(metric + " response, ms"),
        results.backends().stream().map(each -> curve(each, index)).toList(),
        marks);
  }

  private static Chart.Series curve(ComparedBackend compared, int limit) {
    ResponseCurve curve = ResponseCurve.of(compared, limit);
    List<Chart.Point> windows = new ArrayList<>();
    for (Step step : compared.backend().allSteps().toList()) {
      for (Step.Judged judged : step.judged().stream().skip(limit).limit(1).toList()) {
        if (judged.ms() != null) {
          windows.add(Plot.point(step, judged.ms(), judged.interval()));
        }
      }
    }
    return new Chart.Series(
        compared.name(),
        compared.position(),
        pairs(curve.middle().stream()),
        windows,
        pairs(Stream.concat(curve.upper().stream(), Lists.reverse(curve.lower()).stream())));
  }

  private static List<List<@Nullable Double>> pairs(Stream<ResponseCurve.Point> points) {
    return points.map(point -> Chart.pair(point.load(), point.ms())).toList();
  }

  Block percentiles() {
    return section("Percentiles", Chart.row(results.backends().stream().map(Curves::percentiles)));
  }

  private static Chart percentiles(ComparedBackend each) {
    List<Chart.Series> lines = new ArrayList<>();
    for (Map.Entry<String, Function<Times, Double>> rank : PERCENTILES) {
      Plot.Figure figure = step -> Optional.ofNullable(step.responseMs()).map(rank.getValue());
      lines.add(Plot.series(rank.getKey(), lines.size(), each.steps(), figure, step -> null));
    }
    return Chart.lines(
        "Percentiles of " + each.name(),
        Plot.load(each.cutoff().by()),
        Axis.log("response, ms"),
        lines,
        List.of());
  }

  Block types() {

    return section(
        "Each type of transaction", Chart.row(Step.types(results.steps()).map(this::type)));
  }

  private Chart type(String type) {
    Plot.Figure mean =
        step ->
            Optional.ofNullable(step.transactions().get(type))
                .map(TransactionFigures::responseMs)
                .map(Times::mean);
    return Plot.byBackend(results, "Mean response of " + type, Axis.log("mean response, ms"), mean);
  }
}
