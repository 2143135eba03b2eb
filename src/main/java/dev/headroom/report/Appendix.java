package dev.headroom.report;

import dev.headroom.report.Block.Folded;
import dev.headroom.report.Block.Heading;
import dev.headroom.report.Block.Paragraph;
import dev.headroom.report.Block.Row;
import dev.headroom.result.Figures;
import dev.headroom.result.Ledger;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Saved;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The figures of every step and the whole configuration, for whoever checks or repeats a study. */
record Appendix(Lineup lineup) {
  private record Turn(String name, StepTable table, StepTable hold, Run run) {}

  List<Block> briefSteps() {
    return turns()
        .flatMap(
            turn ->
                Stream.<Block>of(
                    new Heading(2, "Steps of " + turn.name()),
                    turn.table().figures(),
                    new Paragraph(ledger(turn.run()))))
        .toList();
  }

  List<Block> steps() {
    List<Block> blocks = new ArrayList<>(List.of(new Heading(2, "Every step")));
    for (Turn turn : turns().toList()) {
      blocks.add(
          folded("Steps of " + turn.name(), turn.table(), new Paragraph(ledger(turn.run()))));
      if (!turn.hold().steps().isEmpty()) {
        blocks.add(
            folded(
                "The hold of " + turn.name() + ", window by window",
                turn.hold(),
                new Paragraph("One window's verdict is no answer by itself.")));
      }
    }
    return blocks;
  }

  private static Block folded(String title, StepTable table, Paragraph remark) {
    List<Block> tables = new ArrayList<>(List.of(table.figures(), remark));
    addIfAny(tables, "Audit", table.audit());
    addIfAny(tables, "The server", table.server());
    addIfAny(tables, "Its host", table.host());
    return new Folded(title, tables);
  }

  /** The step and its users are always there. */
  private static void addIfAny(List<Block> blocks, String title, Block.Table table) {
    if (table.header().size() > 2) {
      blocks.addAll(List.of(new Heading(4, title), table));
    }
  }

  private Stream<Turn> turns() {
    return lineup.all().stream()
        .flatMap(each -> each.backend().runs().stream().map(run -> turn(each, run)))
        .filter(turn -> !turn.table().steps().isEmpty());
  }

  private static Turn turn(Contender contender, Run run) {
    List<Step> steps = contender.backend().stepsOf(run.repeat());
    List<Step> windows = contender.backend().heldStepsOf(run.repeat());
    Result.Criterion criterion = contender.result().criterion();
    return new Turn(
        contender.nameOf(run.repeat()),
        new StepTable(steps, 1, Comparator.comparingInt(Step::users), criterion),
        new StepTable(
            windows, steps.size() + 1, Comparator.comparingLong(Step::firstSecond), criterion),
        run);
  }

  private static String ledger(Run run) {
    Ledger ledger = run.ledger();
    if (ledger == null && run.openLedger() == null) {
      return "Ledger: the workload has none, so a lost commit would not show.";
    }
    return ledger == null || run.openLedger() != null
        ? "Ledger: not checked yet, as the run did not reach its end."
        : "Ledger: "
            + Figures.count(ledger.acknowledged())
            + " "
            + ledger.transaction()
            + " commits acknowledged, "
            + Figures.count(ledger.inDoubt())
            + " in doubt, "
            + Figures.count(ledger.found())
            + " found in the database.";
  }

  List<Block> configuration() {
    List<Block> blocks = new ArrayList<>(List.of(new Heading(2, "Configuration")));
    blocks.add(
        lineup.table(
            List.of("Is", "Server", ">Data", ">Server's cache", "Host"),
            each -> {
              Optional<Run.Setup> setup = each.backend().setup();
              return List.of(
                  Cells.show(each.given().description(), text -> text),
                  setup.map(known -> known.product() + " " + known.version()).orElse(Cells.UNKNOWN),
                  setup
                      .map(Run.Setup::sizes)
                      .map(sizes -> Figures.bytes((double) sizes.dataBytes()))
                      .orElse(Cells.UNKNOWN),
                  setup
                      .map(Run.Setup::sizes)
                      .map(sizes -> Figures.bytes((double) sizes.cacheBytes()))
                      .orElse(Cells.UNKNOWN),
                  each.steps().stream()
                      .flatMap(step -> step.host().stream())
                      .findFirst()
                      .map(Appendix::describe)
                      .orElse(Cells.UNKNOWN));
            }));
    blocks.add(new Folded("The servers' settings", List.of(new Fairness(lineup).everything())));
    for (Saved saved : lineup.results()) {
      blocks.add(
          new Folded(
              "The workload" + (lineup.results().size() > 1 ? " of " + saved.label() : ""),
              List.of(
                  Block.Table.of(
                      List.of("Setting", "Value"),
                      saved.result().settings().entrySet().stream()
                          .map(entry -> Row.of(entry.getKey(), Stream.of(entry.getValue())))
                          .toList()))));
    }
    return blocks;
  }

  private static String describe(Telemetry.Host host) {
    return host.cores()
        + " cores, "
        + Figures.bytes((double) host.memoryBytes())
        + (host.shared() ? ", shared with the generator" : "");
  }

  List<Block> disclaimers() {
    return lineup.distinct(result -> result.workload().disclaimer()).stream()
        .<Block>map(Paragraph::new)
        .toList();
  }

  List<Block> workload() {
    List<Block> blocks = new ArrayList<>(List.of(new Heading(2, "About the workload")));
    blocks.addAll(disclaimers());
    blocks.add(
        new Block.Bullets(
            lineup.distinct(result -> result.workload().deviations()).stream()
                .flatMap(List::stream)
                .distinct()
                .toList()));
    return blocks;
  }
}
