package dev.headroom.report;

import static dev.headroom.report.Block.aside;
import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.report.Chart.Axis;
import dev.headroom.report.Chart.Mark;
import dev.headroom.result.Step;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Transactions per second against the load, and the peak of each backend. */
record Throughput(ComparedResults results) {
  Block all() {
    Chart all = chart("TPS", Step::tps, step -> step.intervals().tps());
    return section(
        "Throughput",
        results.steps().anyMatch(Step::hasNewOrders)
            ? Chart.row(all, chart("New-Order TPS", Step::newOrderTps, step -> null))
            : Chart.row(all),
        Columns.byBackend(results)
            .ifPresent(each -> each.backend().peak(Step::tps))
            .number("Peak TPS", Step::tps)
            .number("New-Order TPS there", step -> step.hasNewOrders() ? step.newOrderTps() : null)
            .count("At users", Step::users)
            .load("At the rate", Step::rate)
            .table(),
        aside(
            "A peak is the highest window that was measured. Throughput may rise further beyond the last step."));
  }

  private Chart chart(
      String name, ToDoubleFunction<Step> tps, Function<Step, Step.@Nullable Range> range) {
    List<Mark> peaks = new ArrayList<>();
    for (ComparedBackend each : results.backends()) {
      for (Step peak : each.backend().peak(tps).stream().toList()) {
        double most = tps.applyAsDouble(peak);
        peaks.add(Mark.on(peak.load(), most, "peak " + Figures.number(most), each.position()));
      }
    }
    Plot.Figure figure = step -> Optional.of(tps.applyAsDouble(step));
    return Chart.lines(
        Plot.against(name, results),
        Plot.load(results.by()),
        Axis.linear(name),
        Plot.lines(results, ComparedBackend::steps, figure, range),
        peaks);
  }
}
