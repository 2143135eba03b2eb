package dev.headroom.report;

import static dev.headroom.report.Block.section;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.analysis.Conditions;
import dev.headroom.config.model.Limit;
import dev.headroom.result.Ledger;
import dev.headroom.result.Run;
import dev.headroom.result.SavedResult;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.text.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The figures of every step and the whole configuration, for whoever checks or repeats a study. */
record Appendix(ComparedResults results) {
  private record RunTables(String name, StepTable table, StepTable hold, String ledger) {
    Block brief() {
      return section("Steps of " + name, table.figures(), Block.paragraph(ledger));
    }

    Block whole() {
      return Block.group(
          table.folded("Steps of " + name, ledger),
          hold.steps().isEmpty()
              ? Block.group()
              : hold.folded(
                  "The hold of " + name + ", window by window",
                  "One window's verdict is no answer by itself."));
    }
  }

  Block briefSteps() {
    return Block.group(runs().map(RunTables::brief));
  }

  Block steps() {
    return section("Every step", Block.group(runs().map(RunTables::whole)));
  }

  private Stream<RunTables> runs() {
    return results.backends().stream()
        .flatMap(each -> each.backend().runs().stream().map(run -> tables(each, run)))
        .filter(tables -> !tables.table().steps().isEmpty());
  }

  private static RunTables tables(ComparedBackend compared, Run run) {
    List<Step> steps = compared.backend().stepsOf(run.repeat());
    List<Step> windows = compared.backend().heldStepsOf(run.repeat());
    List<Limit> rule = compared.result().limits();
    return new RunTables(
        compared.nameOf(run.repeat()),
        new StepTable(steps, 1, Comparator.comparing(Step::load), rule),
        new StepTable(windows, steps.size() + 1, Comparator.comparingLong(Step::firstSecond), rule),
        ledger(run));
  }

  private static String ledger(Run run) {
    Ledger ledger = run.ledger();
    if (ledger == null && run.openLedger() == null) {
      return "Ledger: the workload has none, so a lost commit would not show.";
    }
    return ledger == null || run.openLedger() != null
        ? "Ledger: not checked yet, as the run did not reach its end."
        : "Ledger: %s %s commits acknowledged, %s in doubt, %s found in the database."
            .formatted(
                Figures.count(ledger.acknowledged()),
                ledger.transaction(),
                Figures.count(ledger.inDoubt()),
                Figures.count(ledger.found()));
  }

  Block configuration() {
    Columns<ComparedBackend> table =
        Columns.byBackend(results).text("Is", each -> each.given().description());
    table
        .ifPresent(each -> each.backend().setup())
        .text("Server", setup -> setup.product() + " " + setup.version())
        .part(Run.Setup::sizes)
        .bytes("Data", Run.Sizes::dataBytes)
        .bytes("Server's cache", Run.Sizes::cacheBytes);
    table
        .ifPresent(each -> each.steps().stream().flatMap(step -> step.host().stream()).findFirst())
        .text("Host", Appendix::describe);
    return section(
        "Configuration",
        table.table(),
        new Block.Folded(
            "The servers' settings", new ConditionTables(Conditions.of(results)).all()),
        Block.group(results.saved().stream().map(this::settings)));
  }

  private Block settings(SavedResult saved) {
    return new Block.Folded(
        "The workload" + (results.saved().size() > 1 ? " of " + saved.label() : ""),
        Columns.of(List.copyOf(saved.result().settings().entrySet()))
            .text("Setting", Map.Entry::getKey)
            .text("Value", Map.Entry::getValue)
            .table());
  }

  private static String describe(Telemetry.Host host) {
    return Figures.count(host.cores(), "core")
        + ", "
        + Figures.bytes((double) host.memoryBytes())
        + (host.shared() ? ", shared with the generator" : "");
  }

  Block disclaimers() {
    return Block.group(
        results.distinct(result -> result.workload().disclaimer()).map(Block::paragraph));
  }

  Block workload() {
    return section(
        "About the workload",
        disclaimers(),
        Block.bullets(
            results
                .distinct(result -> result.workload().deviations())
                .flatMap(List::stream)
                .distinct()));
  }
}
