package dev.headroom.report;

import static dev.headroom.report.Block.section;

import com.google.common.collect.Lists;
import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.result.Audit;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** How each agent fared. */
final class AgentTables {
  private record Row(Step step, Audit.Agent agent) {}

  private AgentTables() {}

  /** Empty where the users ran in the console. */
  static Block of(ComparedResults results) {
    return section("Agents", Block.group(results.backends().stream().map(AgentTables::of)));
  }

  private static Block of(ComparedBackend compared) {
    List<Step> steps =
        compared.steps().stream().filter(step -> !step.audit().agentsOrNone().isEmpty()).toList();
    if (steps.isEmpty()) {
      return Block.group();
    }
    Step heaviest = Collections.max(Lists.reverse(steps), Comparator.comparing(Step::load));
    return Block.group(
        new Block.Heading(
            3, "%s, at its heaviest step of %s".formatted(compared.name(), heaviest.offered())),
        of(List.of(heaviest)),
        new Block.Folded("The agents of " + compared.name() + " at every step", of(steps)));
  }

  static Block.Table of(List<Step> steps) {
    Columns<Row> rows =
        Columns.of(
            steps.stream()
                .flatMap(
                    step -> step.audit().agentsOrNone().stream().map(each -> new Row(step, each)))
                .toList());
    Columns<Audit.Agent> agents = rows.part(Row::agent).text("Agent", Audit.Agent::name);
    rows.count("Step's users", row -> steps.size() > 1 ? row.step.users() : null)
        .load("Step's rate", row -> steps.size() > 1 ? row.step.rate() : null);
    agents
        .count("Its users", Audit.Agent::users)
        .load("Its rate", Audit.Agent::rate)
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
