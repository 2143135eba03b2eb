package dev.headroom.report;

import static dev.headroom.report.document.Block.section;
import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.diagnosis.RehearsalResult;
import dev.headroom.loadmodel.Load;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Columns;
import dev.headroom.report.document.TextFormat;
import dev.headroom.report.section.MachineTables;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.text.Figures;
import java.util.List;

/** What {@code rehearse} prints. */
public record RehearsalReport(RehearsalResult result) {
  public String terminal() {
    Step last = result.steps().get(result.steps().size() - 1);
    Load load = last.offered();
    Columns<Step> table =
        Columns.of(result.steps())
            .load(CutoffText.title(load.model()), Step::load)
            .number("TPS", Step::tps);
    table.part(step -> step.audit().lagMs()).number("Lag p99 ms", Times::p99);
    table.figure("Busiest CPU", RehearsalReport::cpu).text("Carried", this::carried);
    String answer =
        result.reachedTarget()
            ? "carried all " + load + "."
            : result
                    .carried()
                    .map(most -> "carried " + most + ", and not " + Figures.load(load.value()))
                    .orElse("did not carry " + load)
                + "; add agents.";
    return TextFormat.PLAIN.render(
        section("Rehearsal, with no database", table.table()),
        section("Agents at " + load, MachineTables.agents(List.of(last))),
        Block.paragraph(
            "The generators %s A real run adds the JDBC driver's work, and checks the generators again in every step."
                .formatted(answer)));
  }

  private String carried(Step step) {
    return switch (result.shortfall(step)) {
      case NONE -> "yes";
      case BAD_STEP -> "no: " + step.ruling().why();
      case TOO_SLOW ->
          "no: the generators alone took "
              + Figures.millis(requireNonNull(step.responseMs()).mean())
              + " on average";
      case CPU_FULL -> "no: a generator used " + cpu(step) + " of its cores";
    };
  }

  private static String cpu(Step step) {
    return Figures.wholePercent(step.audit().generatorCpu());
  }
}
