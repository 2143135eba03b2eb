package dev.headroom.report.section;

import static dev.headroom.report.document.Block.group;
import static dev.headroom.report.document.Block.section;
import static java.util.stream.Collectors.joining;

import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.report.document.Block;
import dev.headroom.report.document.Columns;
import dev.headroom.report.text.DrillText;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Telemetry.Replica;
import dev.headroom.result.step.Times;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the primary and each replica did, and how far the replicas were behind. */
public final class ReplicaTables {
  /** Node 0 is the primary. */
  private record Row(Measurement load, int node) {
    Optional<Step.Node> sent() {
      List<Step.Node> nodes = load instanceof Step step ? step.nodes() : null;
      return Stream.ofNullable(nodes).flatMap(List::stream).skip(node).findFirst();
    }

    Optional<Replica> replica() {
      return node == 0 ? Optional.empty() : Optional.of(load.replicas().get(node - 1));
    }
  }

  private ReplicaTables() {}

  public static Block all(Study study) {
    Stream<Assessment> replicated =
        study.backends().stream()
            .filter(each -> each.steps().stream().anyMatch(step -> !step.replicas().isEmpty()));
    return section("The primary and its replicas", group(replicated.map(ReplicaTables::of)));
  }

  private static Block of(Assessment each) {
    Columns<Row> table =
        Columns.of(each.backend().loads().flatMap(ReplicaTables::rows).toList())
            .text("Step", row -> row.load instanceof Step step ? number(each, step) : "hold")
            .text("Load", row -> row.load.offered().toString())
            .text("Node", row -> row.node == 0 ? "primary" : "replica " + row.node);
    table
        .ifPresent(Row::sent)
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

  private static Stream<Row> rows(Measurement load) {
    return IntStream.rangeClosed(0, load.replicas().size()).mapToObj(node -> new Row(load, node));
  }

  private static String number(Assessment each, Step step) {
    return Integer.toString(each.backend().stepsOf(step.repeat()).indexOf(step) + 1);
  }
}
