package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.config.model.Limit;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.TransactionFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Response time against the load: as it was judged, by percentile, and by type of transaction. */
record Curves(ComparedResults results) {
  /** Past the knee the response soars, and would flatten all the rest. */
  private static final double LIMITS_SHOWN = 3;

  private static final List<Map.Entry<String, Function<Times, Double>>> PERCENTILES =
      List.of(
          Map.entry("p50", Times::p50),
          Map.entry("p90", Times::p90),
          Map.entry("p95", Times::p95),
          Map.entry("p99", Times::p99),
          Map.entry("p99.9", Times::p999));

  Block response() {
    int most =
        results.distinct(result -> result.limits().size()).max(Integer::compare).orElseThrow();
    return section(
        "Response time",
        Chart.row(IntStream.range(0, most).mapToObj(this::response)),
        aside(
            "Each symbol is one measured window, with its 95% interval. A hollow one had not settled. A cross is invalid: the generator was at fault, and no line goes through it. The bold upright lines are the cutoffs, in their shaded intervals. The chart ends at three times the limit."
                + (results.backends().stream().anyMatch(each -> each.backend().held())
                    ? " These steps only steered to the knee. Where the server's speed varies, they can meet the limit far from the cutoff, which comes from the hold."
                    : "")));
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
      if (cutoff.load() != null && cutoff.low() != null && cutoff.high() != null) {
        marks.add(Mark.band(cutoff.low(), cutoff.high(), each.position()));
      }
      if (cutoff.sharp()) {
        marks.add(Mark.up(cutoff.least(), CutoffText.brief(cutoff), each.position()));
      }
    }
    String metric = judged.stream().map(Limit::label).distinct().collect(joining(" or "));
    Axis axis = new Axis(metric + " response, ms", false, LIMITS_SHOWN * Collections.max(limits));
    Function<Step, Optional<Step.Judged>> own =
        step -> step.judged().stream().skip(index).findFirst();
    List<Chart.Series> lines =
        Plot.lines(
            results,
            ComparedBackend::steps,
            step -> own.apply(step).map(Step.Judged::ms),
            step -> own.apply(step).map(Step.Judged::interval).orElse(null));
    return Chart.lines(
        Plot.against("Response time", results), Plot.load(results.by()), axis, lines, marks);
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
