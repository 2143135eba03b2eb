package dev.headroom.report;

import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Weight;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Times;
import dev.headroom.result.TransactionFigures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Response time against users: as it was judged, by percentile, and by type of transaction. */
record Curves(Lineup lineup) {

  /** Past the knee the response soars, and would flatten all the rest. */
  private static final double LIMITS_SHOWN = 3;

  List<Block> response() {
    List<Double> limits = lineup.distinct(result -> result.criterion().limitMs());
    List<Mark> marks = new ArrayList<>();
    limits.forEach(limit -> marks.add(Mark.across(limit, "limit")));
    for (Contender each : lineup.all()) {
      Cutoff cutoff = each.cutoff();
      if (cutoff.users() != null && cutoff.low() != null && cutoff.high() != null) {
        marks.add(Mark.band(cutoff.low(), cutoff.high(), each.style()));
      }
      if (cutoff.sharp()) {
        marks.add(Mark.up(cutoff.least(), Contrast.brief(cutoff), each.style()));
      }
    }
    Chart chart =
        Chart.lines(
            "Response time against users",
            Plot.USERS,
            new Axis(
                lineup.metric() + " response, ms", false, LIMITS_SHOWN * Collections.max(limits)),
            Plot.lines(
                lineup,
                Contender::steps,
                step -> Optional.ofNullable(step.judgedMs()),
                step -> step.intervals().judgedMs()),
            marks);
    return List.of(
        new Heading(2, "Response time"),
        Chart.row(Stream.of(chart)),
        new Paragraph(
            "Each symbol is one measured window, with its 95% interval. A hollow one had not settled. A cross is invalid: the generator was at "
                + "fault, and no line goes through it. The bold upright lines are the cutoffs, in their shaded intervals. The chart ends at three times the limit."
                + (lineup.all().stream().anyMatch(each -> each.backend().held())
                    ? " These steps only steered to the knee. Where the server's speed varies, they can meet the limit far from the cutoff, which comes from the hold."
                    : ""),
            Weight.ASIDE));
  }

  List<Block> percentiles() {
    List<Map.Entry<String, Function<Times, Double>>> ranks =
        List.of(
            Map.entry("p50", Times::p50),
            Map.entry("p90", Times::p90),
            Map.entry("p95", Times::p95),
            Map.entry("p99", Times::p99),
            Map.entry("p99.9", Times::p999));
    return List.of(
        new Heading(2, "Percentiles"),
        Chart.row(
            lineup.all().stream()
                .map(
                    each ->
                        Chart.lines(
                            "Percentiles of " + each.name(),
                            Plot.USERS,
                            Axis.log("response, ms"),
                            IntStream.range(0, ranks.size())
                                .mapToObj(
                                    rank ->
                                        Plot.series(
                                            ranks.get(rank).getKey(),
                                            rank,
                                            each.steps(),
                                            step ->
                                                Optional.ofNullable(step.responseMs())
                                                    .map(ranks.get(rank).getValue())))
                                .toList(),
                            List.of()))));
  }

  List<Block> types() {
    return List.of(
        new Heading(2, "Each type of transaction"),
        Chart.row(
            lineup.all().stream()
                .flatMap(each -> each.steps().stream())
                .flatMap(step -> step.transactions().keySet().stream())
                .distinct()
                .map(
                    type ->
                        Plot.byBackend(
                            lineup,
                            "Mean response of " + type,
                            Axis.log("mean response, ms"),
                            step ->
                                Optional.ofNullable(step.transactions().get(type))
                                    .map(TransactionFigures::responseMs)
                                    .map(Times::mean)))));
  }
}
