package dev.headroom.report;

import dev.headroom.report.Block.Row;
import dev.headroom.report.Block.Table;
import dev.headroom.report.Block.Weight;
import dev.headroom.result.Audit;
import dev.headroom.result.Figures;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Telemetry.Flow;
import dev.headroom.result.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run's steps or the windows of its hold; and each one's audit and telemetry.
 *
 * @param order of the rows: by users, steps draw the curve
 */
record StepTable(
    List<Step> steps, int firstNumber, Comparator<Step> order, Result.Criterion criterion) {
  private static final double MEGA = 1e6;

  Table figures() {
    boolean meanOfAll = criterion.label().equals("mean");
    return table(
        List.of(
            ">TPS",
            ">New-Order",
            meanOfAll ? ">p99 ms" : ">Mean ms",
            ">" + criterion.label() + " ms",
            ">95% interval",
            ">Failed",
            "Verdict"),
        step ->
            List.of(
                Figures.number(step.tps()),
                step.transactions().containsKey("new-order")
                    ? Figures.number(step.newOrderTps())
                    : Cells.UNKNOWN,
                Cells.show(
                    step.responseMs(),
                    times -> Figures.number(meanOfAll ? times.p99() : times.mean())),
                Cells.show(step.judgedMs(), Figures::number),
                Cells.show(step.intervals().judgedMs(), StepTable::range),
                Figures.count(step.failed() + step.unfinished()),
                step.briefRuling()));
  }

  Table audit() {
    return table(
        List.of(
            ">Warm-up s",
            ">Measured s",
            ">TPS interval",
            ">Lag p99 ms",
            ">CPU",
            ">GC ms",
            ">Users by law",
            ">Pool wait",
            "Rates",
            "Verdict"),
        step ->
            List.of(
                Figures.count(step.warmupSeconds()),
                Figures.count(Math.round(step.seconds())),
                Cells.show(step.intervals().tps(), StepTable::range),
                Cells.show(step.audit().lagMs(), times -> Figures.number(times.p99())),
                Figures.percent(step.audit().generatorCpu()),
                Figures.number(step.audit().gcPauseMs()),
                Cells.show(step.audit().impliedUsers(), Figures::number),
                Cells.show(step.audit().connectionWaitShare(), Figures::percent),
                step.audit().rates().stream().allMatch(Audit.Rate::plausible) ? "ok" : "off",
                step.ruling()));
  }

  Table server() {
    return table(
        List.of(
            ">Data reads/s",
            ">MB/s",
            ">ms each",
            ">Data writes/s",
            ">MB/s",
            ">ms each",
            ">Log writes/s",
            ">MB/s",
            ">ms each",
            ">Cache hits",
            ">Checkpoints",
            ">Their pages/s",
            "Commonest wait"),
        step ->
            Stream.of(
                    flow(step.server().map(Telemetry.Server::dataReads)),
                    flow(step.server().map(Telemetry.Server::dataWrites)),
                    flow(step.server().map(Telemetry.Server::logWrites)),
                    Stream.of(
                        step.server()
                            .map(Telemetry.Server::cacheHitRate)
                            .map(Figures::percent)
                            .orElse(Cells.UNKNOWN),
                        step.server()
                            .map(Telemetry.Server::checkpoints)
                            .map(count -> Figures.count(Math.round(count)))
                            .orElse(Cells.UNKNOWN),
                        Cells.number(step.server().map(Telemetry.Server::checkpointPagesPerSecond)),
                        step.server()
                            .flatMap(server -> server.waits().stream().findFirst())
                            .map(Telemetry.Wait::event)
                            .orElse(Cells.UNKNOWN)))
                .flatMap(cells -> cells)
                .toList());
  }

  private static Stream<String> flow(Optional<Flow> flow) {
    return Stream.of(
            flow.map(Flow::perSecond),
            flow.map(Flow::bytesPerSecond).map(bytes -> bytes / MEGA),
            flow.map(Flow::meanMs))
        .map(Cells::number);
  }

  Table host() {
    return table(
        List.of(
            ">Host CPU",
            ">Memory used",
            ">Disk reads/s",
            ">Disk writes/s",
            "Busiest disk",
            ">Network in MB/s",
            ">Out MB/s",
            ">Watts"),
        step ->
            List.of(
                step.host().map(host -> Figures.wholePercent(host.cpu())).orElse(Cells.UNKNOWN),
                step.host()
                    .map(host -> Figures.bytes((double) host.memoryUsedBytes()))
                    .orElse(Cells.UNKNOWN),
                Cells.number(ServerWork.overDisks(step, Telemetry.Disk::readsPerSecond)),
                Cells.number(ServerWork.overDisks(step, Telemetry.Disk::writesPerSecond)),
                step.host()
                    .flatMap(
                        host ->
                            host.disks().stream()
                                .max(Comparator.comparingDouble(Telemetry.Disk::busy)))
                    .map(disk -> disk.name() + ", " + Figures.wholePercent(disk.busy()))
                    .orElse(Cells.UNKNOWN),
                Cells.number(
                    step.host()
                        .map(Telemetry.Host::receivedBytesPerSecond)
                        .map(bytes -> bytes / MEGA)),
                Cells.number(
                    step.host().map(Telemetry.Host::sentBytesPerSecond).map(bytes -> bytes / MEGA)),
                Cells.number(Optional.ofNullable(step.telemetry()).map(Telemetry::watts))));
  }

  private Table table(List<String> titles, Function<Step, List<String>> cells) {
    return Cells.table(
        ">Step",
        Stream.concat(Stream.of(">Users"), titles.stream()).toList(),
        IntStream.range(0, steps.size())
            .boxed()
            .sorted(Comparator.comparing(steps::get, order))
            .map(index -> row(firstNumber + index, steps.get(index), cells))
            .toList());
  }

  private static Row row(int number, Step step, Function<Step, List<String>> cells) {
    return Row.of(
            Integer.toString(number),
            Stream.concat(Stream.of(Figures.count(step.users())), cells.apply(step).stream()))
        .weighing(
            step.verdict() == Verdict.INVALID
                ? Weight.VOID
                : step.drifting() ? Weight.ASIDE : Weight.PLAIN);
  }

  private static String range(Step.Range range) {
    return Figures.number(range.low()) + " to " + Figures.number(range.high());
  }
}
