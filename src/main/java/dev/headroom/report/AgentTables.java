package dev.headroom.report;

import dev.headroom.result.Audit;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How each agent fared. */
final class AgentTables {
  private AgentTables() {}

  /** Empty where the users ran in the console. */
  static List<Block> section(Lineup lineup) {
    List<Block> blocks = new ArrayList<>();
    for (Contender contender : lineup.all()) {
      List<Step> steps =
          contender.steps().stream()
              .filter(step -> !step.audit().agentsOrNone().isEmpty())
              .toList();
      steps.stream()
          .reduce((heaviest, step) -> step.users() >= heaviest.users() ? step : heaviest)
          .ifPresent(
              heaviest ->
                  blocks.addAll(
                      List.of(
                          new Block.Heading(
                              3,
                              contender.name()
                                  + ", at its heaviest step of "
                                  + Figures.count(heaviest.users())
                                  + " users"),
                          of(List.of(heaviest)),
                          new Block.Folded(
                              "The agents of " + contender.name() + " at every step",
                              List.of(of(steps))))));
    }
    return blocks.isEmpty()
        ? blocks
        : Stream.concat(Stream.of(new Block.Heading(2, "Agents")), blocks.stream()).toList();
  }

  static Block.Table of(List<Step> steps) {
    return Cells.table(
        "Agent",
        List.of(
            ">Step's users",
            ">Its users",
            ">Connections",
            ">TPS",
            ">Mean lag ms",
            ">Lag p99 ms",
            ">CPU",
            "Lost"),
        steps.stream()
            .flatMap(
                step ->
                    step.audit().agentsOrNone().stream()
                        .map(agent -> row(agent, step, steps.size() > 1)))
            .toList());
  }

  private static Block.Row row(Audit.Agent agent, Step step, boolean withStep) {
    boolean whole = agent.lost() == null;
    return Block.Row.of(
            agent.name(),
            Stream.of(
                withStep ? Figures.count(step.users()) : Cells.UNKNOWN,
                Figures.count(agent.users()),
                Figures.count(agent.connections()),
                whole ? Figures.number(agent.tps()) : Cells.UNKNOWN,
                Cells.show(agent.lagMs(), lag -> Figures.number(lag.mean())),
                Cells.show(agent.lagMs(), lag -> Figures.number(lag.p99())),
                whole ? Figures.percent(agent.cpu()) : Cells.UNKNOWN,
                Cells.show(agent.lost(), how -> how)))
        .weighing(whole ? Block.Weight.PLAIN : Block.Weight.WARNING);
  }
}
