package dev.headroom.report.section;

import static dev.headroom.report.document.Block.section;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Columns;
import dev.headroom.report.text.DrillText;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Telemetry.Replica;
import dev.headroom.result.step.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How each of several machines fared: the agents, or the primary and its replicas. */
public final class MachineTables {
  private record AgentRow(Step step, Audit.Agent agent) {}

  /** Node 0 is the primary. */
  private record NodeRow(Measurement load, int node) {
    Optional<Step.Node> sent() {
      List<Step.Node> nodes = load instanceof Step step ? step.nodes() : null;
      return Stream.ofNullable(nodes).flatMap(List::stream).skip(node).findFirst();
    }

    Optional<Replica> replica() {
      return node == 0 ? Optional.empty() : Optional.of(load.replicas().get(node - 1));
    }
  }

  private MachineTables() {}

  /** Empty where the users ran in the console. */
  public static Block agents(Study study) {
    return section("Agents", Block.group(study.backends().stream().map(MachineTables::agents)));
  }

  private static Block agents(Assessment each) {
    List<Step> steps =
        each.steps().stream().filter(step -> !step.audit().agents().isEmpty()).toList();
    if (steps.isEmpty()) {
      return Block.group();
    }
    Step heaviest = Collections.max(Lists.reverse(steps), Comparator.comparing(Step::load));
    return Block.group(
        new Block.Heading(
            3, "%s, at its heaviest step of %s".formatted(each.name(), heaviest.offered())),
        agents(List.of(heaviest)),
        new Block.Folded("The agents of " + each.name() + " at every step", agents(steps)));
  }

  public static Block agents(List<Step> steps) {
    List<AgentRow> all = new ArrayList<>();
    steps.forEach(step -> step.audit().agents().forEach(each -> all.add(new AgentRow(step, each))));
    Columns<AgentRow> rows = Columns.of(all);
    Columns<Audit.Agent> agents = rows.part(AgentRow::agent).text("Agent", Audit.Agent::name);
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

  public static Block replicas(Study study) {
    Stream<Assessment> replicated =
        study.backends().stream()
            .filter(each -> each.steps().stream().anyMatch(step -> !step.replicas().isEmpty()));
    return section(
        "The primary and its replicas", Block.group(replicated.map(MachineTables::replicas)));
  }

  private static Block replicas(Assessment each) {
    Columns<NodeRow> table =
        Columns.of(each.backend().loads().flatMap(MachineTables::rows).toList())
            .text("Step", row -> row.load instanceof Step step ? number(each, step) : "hold")
            .text("Load", row -> row.load.offered().toString())
            .text("Node", row -> row.node == 0 ? "primary" : "replica " + row.node);
    table
        .ifPresent(NodeRow::sent)
        .number("TPS", Step.Node::tps)
        .part(Step.Node::responseMs)
        .number("Mean ms", Times::mean);
    table
        .ifPresent(row -> row.node == 0 ? row.load.server() : row.replica().map(Replica::server))
        .part(Telemetry.Server::dataReads)
        .number("Reads/s", Telemetry.Flow::perSecond);
    table
        .ifPresent(row -> row.replica().map(Replica::lag))
        .figure(
            "Most lag",
            lag -> DrillText.seconds(lag.maxSeconds()) + (lag.growing() ? ", growing" : ""));
    List<Replica> replicas = each.steps().get(0).replicas();
    Stream<String> urls =
        IntStream.range(0, replicas.size())
            .mapToObj(at -> "replica " + (at + 1) + " is " + replicas.get(at).url());
    return table.table().explained(urls.collect(joining("; ", each.name() + ": ", ".")));
  }

  private static Stream<NodeRow> rows(Measurement load) {
    return IntStream.rangeClosed(0, load.replicas().size())
        .mapToObj(node -> new NodeRow(load, node));
  }

  private static String number(Assessment each, Step step) {
    return Integer.toString(each.backend().stepsOf(step.repeat()).indexOf(step) + 1);
  }
}
