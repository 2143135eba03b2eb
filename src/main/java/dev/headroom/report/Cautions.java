package dev.headroom.report;

import dev.headroom.result.Figures;
import dev.headroom.result.Finding;
import dev.headroom.result.Result;
import dev.headroom.result.Saved;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Everything that a reader must know before trusting a result. */
final class Cautions {
  private Cautions() {}

  /** What could make the answer wrong, or no answer about storage. */
  static List<String> grave(Lineup lineup) {
    return Stream.of(
            findings(lineup, Finding.Severity.GRAVE).stream(),
            lineup.results().stream().flatMap(saved -> unfinished(saved, lineup)),
            new WorkloadDifferences(lineup.results()).cautions(),
            new Fairness(lineup).cautions())
        .flatMap(part -> part)
        .toList();
  }

  static List<String> findings(Lineup lineup, Finding.Severity severity) {
    return about(
            lineup,
            each ->
                each.backend().findings().stream()
                    .filter(finding -> finding.severity() == severity)
                    .map(Finding::message))
        .toList();
  }

  /** Each remark once, after the names of the backends that it is true of. */
  static Stream<String> about(Lineup lineup, Function<Contender, Stream<String>> remarks) {
    Map<String, Set<String>> names = new LinkedHashMap<>();
    for (Contender contender : lineup.all()) {
      remarks
          .apply(contender)
          .forEach(
              remark ->
                  names
                      .computeIfAbsent(remark, first -> new LinkedHashSet<>())
                      .add(contender.name()));
    }
    return names.entrySet().stream()
        .map(entry -> String.join(", ", entry.getValue()) + ": " + entry.getKey() + ".");
  }

  private static Stream<String> unfinished(Saved saved, Lineup lineup) {
    Result.Status status = saved.result().status();
    return status == Result.Status.COMPLETE
        ? Stream.empty()
        : Stream.of(
            "The run "
                + (lineup.results().size() > 1 ? saved.label() + " " : "")
                + "is not complete ("
                + Figures.word(status)
                + "); --resume goes on with it.");
  }
}
