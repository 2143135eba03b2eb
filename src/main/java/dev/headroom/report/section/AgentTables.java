package dev.headroom.report.section;

import static dev.headroom.report.document.Block.section;

import com.google.common.collect.Lists;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Columns;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** How each agent fared. */
public final class AgentTables {
  private record Row(Step step, Audit.Agent agent) {}

  private AgentTables() {}

  /** Empty where the users ran in the console. */
  public static Block of(Study study) {
    return section("Agents", Block.group(study.backends().stream().map(AgentTables::of)));
  }

  private static Block of(Assessment each) {
    List<Step> steps =
        each.steps().stream().filter(step -> !step.audit().agents().isEmpty()).toList();
    if (steps.isEmpty()) {
      return Block.group();
    }
    Step heaviest = Collections.max(Lists.reverse(steps), Comparator.comparing(Step::load));
    return Block.group(
        new Block.Heading(
            3, "%s, at its heaviest step of %s".formatted(each.name(), heaviest.offered())),
        of(List.of(heaviest)),
        new Block.Folded("The agents of " + each.name() + " at every step", of(steps)));
  }

  public static Block of(List<Step> steps) {
    List<Row> all = new ArrayList<>();
    steps.forEach(step -> step.audit().agents().forEach(each -> all.add(new Row(step, each))));
    Columns<Row> rows = Columns.of(all);
    Columns<Audit.Agent> agents = rows.part(Row::agent).text("Agent", Audit.Agent::name);
    rows.figure("Step's load", row -> steps.size() > 1 ? row.step.offered().toString() : null);
    agents
        .figure("Its load", agent -> agent.offered().toString())
        .count("Connections", Audit.Agent::connections)
        .number("TPS", agent -> agent.lost() == null ? agent.tps() : null);
    agents
        .part(Audit.Agent::lagMs)
        .number("Mean lag ms", Times::mean)
        .number("Lag p99 ms", Times::p99);
    return agents
        .percent("CPU", agent -> agent.lost() == null ? agent.cpu() : null)
        .text("Lost", Audit.Agent::lost)
        .table(agent -> agent.lost() == null ? Block.Weight.PLAIN : Block.Weight.WARNING);
  }
}
