package dev.headroom.analysis.finding;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Finding;
import dev.headroom.result.Run;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Every rule, each of which stands beside the record of what it finds. */
final class Rules {
  @FunctionalInterface
  private interface Rule {
    Stream<? extends Finding> find(Assessment subject);
  }

  /** Findings of the same severity are shown in this order. */
  private static final List<Rule> ALL =
      List.of(
          eachRun((backend, run) -> OutcomeFinding.inLedger(run)),
          eachRun((backend, run) -> OutcomeFinding.RunFailed.find(run)),
          inDrill(eachRun((backend, run) -> DrillFinding.EventFailed.find(run))),
          inDrill(eachRun(DrillFinding::beforeEvents)),
          inDrill(eachRun((backend, run) -> DrillFinding.NoLedger.find(run))),
          inSearch(OutcomeFinding.NoCutoff::find),
          inSearch(TransactionFinding::inRows),
          inSearch(TransactionFinding.MostlyNoRows::find),
          inSearch(TransactionFinding.Slow::find),
          PlanRules::saved,
          inSearch(ServerFinding.LagGrowing::find),
          inSearch(ServerFinding::inDurability),
          inSearch(ServerFinding.Embedded::find),
          inSearch(ServerFinding.Pooler::find),
          inSearch(ServerFinding.DataInMemory::find),
          inSearch(ServerFinding.NotStorage::find),
          inSearch(ServerFinding.OtherSessions::find),
          inSearch(ServerFinding.BusyHost::find),
          inSearch(MeasurementFinding.PassedAbove::find),
          inSearch(MeasurementFinding.SmallPools::find),
          inSearch(eachRun((backend, run) -> run.cutoff().basis().findings().stream())),
          inSearch(eachRun(MeasurementFinding::inHold)),
          inSearch(MeasurementFinding::inAudits),
          inSearch(MeasurementFinding.InvalidWindows::find),
          inDrill(subject -> subject.steps().stream().flatMap(MeasurementFinding::invalid)));

  private Rules() {}

  /** The gravest finding comes first. */
  static List<Finding> applyTo(Assessment subject) {
    return ALL.stream()
        .<Finding>flatMap(rule -> rule.find(subject))
        .distinct()
        .sorted(Comparator.comparing(Finding::severity).reversed())
        .toList();
  }

  static Stream<Finding> when(boolean found, Finding finding) {
    return found ? Stream.of(finding) : Stream.empty();
  }

  /** A drill asks nothing about the storage, and its steps are not meant to be steady. */
  private static Rule inSearch(Rule rule) {
    return subject -> subject.backend().isDrill() ? Stream.empty() : rule.find(subject);
  }

  private static Rule inDrill(Rule rule) {
    return subject -> subject.backend().isDrill() ? rule.find(subject) : Stream.empty();
  }

  private static Rule eachRun(BiFunction<BackendResult, Run, Stream<? extends Finding>> rule) {
    return subject -> {
      List<Run> runs = subject.backend().runs();
      return runs.stream()
          .flatMap(
              run ->
                  rule.apply(subject.backend(), run)
                      .map(
                          each ->
                              runs.size() > 1 ? new Finding.InRepeat(run.repeat(), each) : each));
    };
  }
}
