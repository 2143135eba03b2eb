package dev.headroom.report;

import dev.headroom.analysis.IoKind;
import dev.headroom.config.model.Limit;
import dev.headroom.result.Audit;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Telemetry.Flow;
import dev.headroom.result.Times;
import dev.headroom.result.Verdict;
import dev.headroom.text.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A run's steps or the windows of its hold, numbered in the order run. */
record StepTable(List<Step> steps, int firstNumber, Comparator<Step> order, List<Limit> limits) {
  Block.Table figures() {
    Columns<Step> table =
        start()
            .number("TPS", Step::tps)
            .number(
                "New-Order",
                step -> step.transactions().containsKey("new-order") ? step.newOrderTps() : null);
    boolean meanOfAll = limits.stream().anyMatch(Limit::isMeanOfAll);
    table
        .part(Step::responseMs)
        .number(meanOfAll ? "p99 ms" : "Mean ms", meanOfAll ? Times::p99 : Times::mean);
    for (Limit limit : limits) {
      table.number(limit.label() + " ms", step -> step.judged().get(limits.indexOf(limit)).ms());
    }
    return finish(
        table
            .figure(
                "95% interval",
                step -> limits.size() == 1 ? step.intervals().judgedMs() : null, StepTable::range)
            .count("Failed", step -> step.failed() + step.unfinished())
            .text("Verdict", Step::briefRuling));
  }

  /** The figures, a remark on them, and each step's audit and telemetry. */
  Block folded(String title, String remark) {
    return new Block.Folded(
        title,
        Block.group(
            figures(),
            Block.paragraph(remark),
            ifAny("Audit", audit()),
            ifAny("The server", server()),
            ifAny("Its host", host())));
  }

  /** The step and its load are always there. */
  private static Block ifAny(String title, Columns<Step> table) {
    return table.added().size() > 2
        ? Block.group(new Block.Heading(4, title), finish(table))
        : Block.group();
  }

  private Columns<Step> audit() {
    Columns<Step> table =
        start()
            .count("Warm-up s", Step::warmupSeconds)
            .count("Measured s", Step::seconds)
            .figure("TPS interval", step -> step.intervals().tps(), StepTable::range);
    table.part(step -> step.audit().lagMs()).number("Lag p99 ms", Times::p99);
    table
        .part(Step::audit)
        .percent("CPU", Audit::generatorCpu)
        .number("GC ms", Audit::gcPauseMs)
        .number("Implied users", Audit::impliedUsers)
        .number("Arrivals/s", Audit::arrivalRate)
        .percent("Pool wait", Audit::connectionWaitShare)
        .text(
            "Rates", each -> each.rates().stream().allMatch(Audit.Rate::plausible) ? "ok" : "off");
    return table.text("Verdict", Step::ruling);
  }

  private Columns<Step> server() {
    Columns<Step> table = start();
    Columns<Telemetry.Server> server = table.ifPresent(Step::server);
    flow("Data reads/s", server.part(Telemetry.Server::dataReads));
    flow("Data writes/s", server.part(Telemetry.Server::dataWrites));
    flow("Log writes/s", server.part(Telemetry.Server::logWrites));
    server
        .percent("Cache hits", Telemetry.Server::cacheHitRate)
        .count("Checkpoints", Telemetry.Server::checkpoints)
        .number("Their pages/s", Telemetry.Server::checkpointPagesPerSecond)
        .text("Top wait", each -> each.waits().isEmpty() ? null : each.waits().get(0).event());
    return table;
  }

  private static void flow(String title, Columns<Flow> flow) {
    flow.number(title, Flow::perSecond)
        .figure("MB/s", Flow::bytesPerSecond, Figures::millions)
        .number("ms each", Flow::meanMs);
  }

  private Columns<Step> host() {
    Columns<Step> table = start();
    Columns<Telemetry.Host> host = table.ifPresent(Step::host);
    host.figure("Host CPU", Telemetry.Host::cpu, Figures::wholePercent)
        .bytes("Memory used", Telemetry.Host::memoryUsedBytes);
    table
        .number("Disk reads/s", step -> IoKind.DATA_READS.onDisks(step).orElse(null))
        .number("Disk writes/s", step -> IoKind.DATA_WRITES.onDisks(step).orElse(null));
    host.ifPresent(Telemetry.Host::busiestDisk)
        .text("Busiest disk", disk -> disk.name() + ", " + Figures.wholePercent(disk.busy()));
    host.figure("Network in MB/s", Telemetry.Host::receivedBytesPerSecond, Figures::millions)
        .figure("Out MB/s", Telemetry.Host::sentBytesPerSecond, Figures::millions);
    table.part(Step::telemetry).number("Watts", Telemetry::watts);
    return table;
  }

  private Columns<Step> start() {
    return Columns.of(
            IntStream.range(0, steps.size())
                .boxed()
                .sorted(Comparator.comparing(steps::get, order))
                .toList())
        .figure("Step", index -> Integer.toString(firstNumber + index))
        .<Step>part(steps::get)
        .count("Users", Step::users)
        .load("Rate", Step::rate);
  }

  private static Block.Table finish(Columns<Step> table) {
    return table.table(
        step ->
            step.verdict() == Verdict.INVALID
                ? Block.Weight.VOID
                : step.drifting() ? Block.Weight.ASIDE : Block.Weight.PLAIN);
  }

  private static String range(Step.Range range) {
    return Figures.number(range.low()) + " to " + Figures.number(range.high());
  }
}
