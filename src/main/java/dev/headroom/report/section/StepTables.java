package dev.headroom.report.section;

import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.paragraph;
import static dev.headroom.report.document.Block.section;
import static java.util.Comparator.comparing;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.diagnosis.IoKind;
import dev.headroom.analysis.finding.BackendRun;
import dev.headroom.config.model.Limit;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Block.Weight;
import dev.headroom.report.document.Columns;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.Ledger;
import dev.headroom.result.Run;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Telemetry.Flow;
import dev.headroom.result.step.Times;
import dev.headroom.text.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A run's steps or the windows of its hold, numbered in the order run. */
public record StepTables(
    List<Step> steps, int firstNumber, Comparator<Step> order, List<Limit> limits) {
  /** The main figures of each run's steps, and its ledger. */
  public static Block brief(Study study) {
    Function<BackendRun, Block> table =
        run -> group(ofSteps(run).figures(), paragraph(ledger(run.run())));
    return group(measured(study).map(run -> section("Steps of " + run.name(), table.apply(run))));
  }

  public static Block all(Study study) {
    return section("Every step", group(measured(study).map(StepTables::all)));
  }

  private static Block all(BackendRun run) {
    StepTables steps = ofSteps(run);
    int next = run.steps().size() + 1;
    String title = "The hold of " + run.name() + ", window by window";
    return group(
        steps.folded("Steps of " + run.name(), ledger(run.run())),
        new StepTables(run.windows(), next, comparing(Step::firstSecond), steps.limits)
            .folded(title, "One window's verdict is no answer by itself."));
  }

  private static Stream<BackendRun> measured(Study study) {
    return study.runs().stream().filter(run -> !run.steps().isEmpty());
  }

  private static StepTables ofSteps(BackendRun run) {
    return new StepTables(run.steps(), 1, comparing(Step::load), run.backend().result().limits());
  }

  private static String ledger(Run run) {
    Ledger ledger = run.ledger();
    if (run.openLedger() != null) {
      return "Ledger: not checked yet, as the run did not reach its end.";
    }
    return ledger == null
        ? "Ledger: the workload has none, so a lost commit would not show."
        : "Ledger: %s %s commits acknowledged, %s in doubt, %s found in the database."
            .formatted(
                Figures.count(ledger.acknowledged()),
                ledger.transaction(),
                Figures.count(ledger.inDoubt()),
                Figures.count(ledger.found()));
  }

  private Block figures() {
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
      table.number(limit.label() + " ms", step -> step.limits().get(limits.indexOf(limit)).ms());
    }
    return finish(
        table
            .figure(
                "95% interval",
                step -> limits.size() == 1 ? step.limits().get(0).interval() : null,
                StepTables::range)
            .count("Failed", step -> step.counts().failures().hits())
            .text("Verdict", Step::briefVerdict));
  }

  /** The figures, a remark on them, and each step's audit and telemetry. */
  private Block folded(String title, String remark) {
    Block details =
        group(ifAny("Audit", audit()), ifAny("The server", server()), ifAny("Its host", host()));
    return steps.isEmpty()
        ? group()
        : new Block.Folded(title, group(figures(), paragraph(remark), details));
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
            .count("Warm-up s", step -> step.period().warmupSeconds())
            .count("Measured s", Step::seconds)
            .figure("TPS interval", step -> step.intervals().tps(), StepTables::range);
    table.part(step -> step.audit().lagMs()).number("Lag p99 ms", Times::p99);
    table
        .part(Step::audit)
        .percent("CPU", Audit::generatorCpu)
        .number("GC ms", Audit::gcPauseMs)
        .number("Implied load", Audit::impliedLoad)
        .percent("Pool wait", Audit::connectionWaitShare)
        .text(
            "Rates", each -> each.rates().stream().allMatch(Audit.Rate::plausible) ? "ok" : "off");
    return table.text("Verdict", Step::verdictWithReason);
  }

  private Columns<Step> server() {
    Columns<Step> table = start();
    for (IoKind kind : IoKind.values()) {
      table
          .ifPresent(kind::flow)
          .number(StringUtils.capitalize(kind.title()) + "/s", Flow::perSecond)
          .figure("MB/s", Flow::bytesPerSecond, Figures::millions)
          .number("ms each", Flow::meanMs);
    }
    table
        .ifPresent(Step::server)
        .percent("Cache hits", Telemetry.Server::cacheHitRate)
        .count("Checkpoints", Telemetry.Server::checkpoints)
        .number("Their pages/s", Telemetry.Server::checkpointPagesPerSecond)
        .text("Top wait", each -> each.waits().isEmpty() ? null : each.waits().get(0).event());
    return table;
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
    Stream<Integer> places = IntStream.range(0, steps.size()).boxed();
    return Columns.of(places.sorted(comparing(steps::get, order)).toList())
        .figure("Step", index -> Integer.toString(firstNumber + index))
        .<Step>part(steps::get)
        .load(steps.isEmpty() ? "" : CutoffText.title(steps.get(0).offered().model()), Step::load);
  }

  private static Block finish(Columns<Step> table) {
    return table.table(
        step -> !step.isValid() ? Weight.VOID : step.drifting() ? Weight.ASIDE : Weight.PLAIN);
  }

  private static String range(Step.Range range) {
    return Figures.number(range.low()) + " to " + Figures.number(range.high());
  }
}
