package dev.headroom.report;

import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Weight;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Transactions a second against users, and the peak of each backend. */
record Throughput(Lineup lineup) {
  List<Block> section() {
    Stream<Chart> newOrders =
        lineup.all().stream()
                .flatMap(each -> each.steps().stream())
                .anyMatch(step -> step.newOrderTps() > 0)
            ? Stream.of(chart("New-Order TPS", Step::newOrderTps, step -> null))
            : Stream.empty();
    return List.of(
        new Heading(2, "Throughput"),
        Chart.row(
            Stream.concat(
                Stream.of(chart("TPS", Step::tps, step -> step.intervals().tps())), newOrders)),
        lineup.table(
            List.of(">Peak TPS", ">New-Order TPS there", ">At users"),
            each ->
                List.of(
                    Cells.number(peak(each, Step::tps).map(Step::tps)),
                    Cells.number(
                        peak(each, Step::tps).map(Step::newOrderTps).filter(tps -> tps > 0)),
                    peak(each, Step::tps)
                        .map(step -> Figures.count(step.users()))
                        .orElse(Cells.UNKNOWN))),
        new Paragraph(
            "A peak is the highest window that was measured. Throughput may rise further beyond the last step.",
            Weight.ASIDE));
  }

  private Chart chart(
      String name, ToDoubleFunction<Step> tps, Function<Step, Step.@Nullable Range> range) {
    return Chart.lines(
        name + " against users",
        Plot.USERS,
        Axis.linear(name),
        Plot.lines(lineup, Contender::steps, step -> Optional.of(tps.applyAsDouble(step)), range),
        lineup.all().stream()
            .flatMap(
                each ->
                    peak(each, tps)
                        .map(
                            step ->
                                Mark.on(
                                    step.users(),
                                    tps.applyAsDouble(step),
                                    "peak " + Figures.number(tps.applyAsDouble(step)),
                                    each.style()))
                        .stream())
            .toList());
  }

  private static Optional<Step> peak(Contender contender, ToDoubleFunction<Step> tps) {
    return contender.steps().stream()
        .filter(step -> step.verdict() != Verdict.INVALID)
        .max(Comparator.comparingDouble(tps));
  }
}
