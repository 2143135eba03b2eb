package dev.headroom.report;

import dev.headroom.result.Audit;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a rehearsal showed. Its steps rise, and only the last can have failed. */
public record RehearsalReport(List<Step> steps, int target, double limitMs) {

  /** Zero if it carried no step. */
  public int carried() {
    return steps.stream()
        .filter(step -> fault(step).isEmpty())
        .mapToInt(Step::users)
        .max()
        .orElse(0);
  }

  private Optional<String> fault(Step step) {
    if (step.verdict() == Verdict.INVALID || step.verdict() == Verdict.OVER) {
      return Optional.of(String.valueOf(step.reason()));
    }
    // With no database, all of the response time is the rig's own.
    if (step.judgedMs() != null && step.judgedMs() > Audit.MAX_LAG_SHARE * limitMs) {
      return Optional.of("the rig alone took " + Figures.millis(step.judgedMs()));
    }
    return step.audit().generatorCpu() > Audit.SATURATED_CPU
        ? Optional.of(
            "a generator used "
                + Figures.wholePercent(step.audit().generatorCpu())
                + " of its cores")
        : Optional.empty();
  }

  public String terminal() {
    Step last = steps.get(steps.size() - 1);
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Heading(2, "Rehearsal, with no database"));
    blocks.add(
        Block.Table.of(
            List.of(">Users", ">TPS", ">Lag p99 ms", ">Busiest CPU", "Carried"),
            steps.stream()
                .map(
                    step ->
                        Block.Row.of(
                            Figures.count(step.users()),
                            Stream.of(
                                Figures.number(step.tps()),
                                Cells.show(step.audit().lagMs(), lag -> Figures.number(lag.p99())),
                                Figures.wholePercent(step.audit().generatorCpu()),
                                fault(step).map(why -> "no: " + why).orElse("yes"))))
                .toList()));
    if (!last.audit().agentsOrNone().isEmpty()) {
      blocks.add(new Block.Heading(2, "Agents at " + Figures.count(last.users()) + " users"));
      blocks.add(AgentTables.of(List.of(last)));
    }
    blocks.add(
        new Block.Paragraph(
            (carried() == target
                    ? "The rig carried all " + Figures.count(target) + " users."
                    : carried() == 0
                        ? "The rig did not carry "
                            + Figures.count(last.users())
                            + " users; add agents."
                        : "The rig carried "
                            + Figures.count(carried())
                            + " users, and not "
                            + Figures.count(last.users())
                            + "; add agents.")
                + " A driver's work comes on top in a real run, where every step checks the generator again."));
    return TextFormat.PLAIN.render(blocks);
  }
}
