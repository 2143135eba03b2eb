package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.Audit;
import dev.headroom.result.Bottleneck;
import dev.headroom.result.Figures;
import dev.headroom.result.Ledger;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Saved;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Everything that a reader must know before trusting a result. */
final class Cautions {
  private Cautions() {}

  /** What could make the answer wrong, or no answer about storage. The gravest come first. */
  static List<String> grave(Lineup lineup) {
    return Stream.of(
            lineup.all().stream().flatMap(Cautions::failures),
            lineup.results().stream().flatMap(saved -> unfinished(saved, lineup)),
            about(
                lineup,
                each ->
                    Stream.ofNullable(each.cutoff().reason())
                        .map(reason -> "no cutoff was found, so it is in no comparison")),
            new WorkloadDifferences(lineup.results()).cautions(),
            new Fairness(lineup).cautions(),
            aboutSetup(lineup, Run.Setup::embedded, Report.EMBEDDED),
            aboutSetup(
                lineup,
                setup -> Run.Setup.SEEN.equals(setup.facts().get(Run.Setup.POOLER)),
                Report.POOLER),
            about(lineup, each -> CacheFit.warning(each).stream()),
            about(lineup, Cautions::passedAbove),
            about(lineup, Cautions::notStorage),
            about(lineup, Cautions::smallQueues))
        .flatMap(part -> part)
        .toList();
  }

  /** What the search and the audit of each step had to say. */
  static List<String> lesser(Lineup lineup) {
    return about(
            lineup, each -> Stream.concat(each.cutoff().notes().stream(), warnings(each.steps())))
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

  private static Stream<String> aboutSetup(
      Lineup lineup, Predicate<Run.Setup> applies, String remark) {
    return about(
        lineup, each -> each.backend().setup().filter(applies).map(setup -> remark).stream());
  }

  private static Stream<String> failures(Contender contender) {
    List<String> failures = new ArrayList<>();
    for (Run run : contender.backend().runs()) {
      if (run.ledger() != null && !run.ledger().balances()) {
        failures.add(contender.nameOf(run.repeat()) + ": " + imbalance(run.ledger()) + ".");
      }
      if (run.error() != null) {
        failures.add(contender.nameOf(run.repeat()) + " failed: " + run.error() + ".");
      }
    }
    return failures.stream();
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

  /** The search overrules a pass that a second window does not bear out, but it was measured. */
  private static Stream<String> passedAbove(Contender contender) {
    return contender.steps().stream()
        .filter(
            step -> {
              Integer high = contender.backend().run(step.repeat()).cutoff().high();
              return step.verdict() == Verdict.UNDER && high != null && step.users() > high;
            })
        .map(Step::users)
        .max(Integer::compare)
        .map(
            users ->
                "a window passed with "
                    + Figures.count(users)
                    + " users, above the cutoff's interval, so the server's speed varies and that interval is too narrow; make ramp.measure span a checkpoint, or use repeats")
        .stream();
  }

  private static Stream<String> notStorage(Contender contender) {
    Bottleneck.Cause cause = contender.backend().bottleneck().cause();
    return cause.isStorage() || cause == Bottleneck.Cause.CANNOT_TELL
        ? Stream.empty()
        : Stream.of(
            "the limit was "
                + cause.title()
                + (cause == Bottleneck.Cause.LOCKS
                    ? ", which slow storage prolongs but does not cause; spread the load over more data"
                    : ", so the storage may have more to give"));
  }

  private static Stream<String> smallQueues(Contender contender) {
    return contender.steps().stream()
        .map(step -> step.audit().agentsOrNone())
        .filter(
            agents ->
                agents.size() > 1
                    && agents.stream()
                        .anyMatch(agent -> agent.connections() < Audit.Agent.ENOUGH_CONNECTIONS))
        .map(agents -> Audit.Agent.FEW_CONNECTIONS);
  }

  private static String imbalance(Ledger ledger) {
    return ledger.lost() > 0
        ? "LOST COMMITS: at least "
            + Figures.count(ledger.lost())
            + " of "
            + Figures.count(ledger.acknowledged())
            + " acknowledged "
            + ledger.transaction()
            + " transactions are not in the database; look for a crash in its log, and at its durability settings"
        : "the database holds "
            + Figures.count(ledger.unexplained())
            + " more "
            + ledger.transaction()
            + " transactions than were sent, so something else was writing to it";
  }

  /** Each distinct warning once, with the steps that it applies to. */
  private static Stream<String> warnings(List<Step> steps) {
    Map<String, Set<Integer>> users = new LinkedHashMap<>();
    for (Step step : steps) {
      Stream.concat(
              step.audit().warnings().stream(),
              Stream.ofNullable(step.verdict() == Verdict.INVALID ? step.reason() : null))
          .forEach(
              warning ->
                  users.computeIfAbsent(warning, first -> new TreeSet<>()).add(step.users()));
    }
    return users.entrySet().stream()
        .map(
            entry ->
                "at "
                    + entry.getValue().stream().map(Figures::count).collect(joining(" and "))
                    + " users, "
                    + entry.getKey());
  }
}
