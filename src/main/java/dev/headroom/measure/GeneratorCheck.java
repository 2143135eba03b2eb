package dev.headroom.measure;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.result.Audit;
import dev.headroom.result.Times;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Contribution;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import dev.headroom.text.Figures;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks that those who made a window's load were not at fault. Pure. */
record GeneratorCheck(Judge judge) {

  /** Past the knee, time lost to a freeze is lost capacity, and no lag shows it. */
  private static final double MAX_FROZEN_SHARE = 0.01;

  /** A heap that is nearly full shows as many pauses, each of which is too short for a freeze. */
  private static final double MAX_COLLECTING_SHARE = 0.1;

  /** Copying an embedded engine's new rows takes about a tenth, however much heap is free. */
  private static final double MAX_COLLECTING_SHARE_EMBEDDED = 0.25;

  /** How many times the others' failures, or their time in the database, is more than chance. */
  private static final double APART = 3;

  private static final int FEWEST_TO_COMPARE = 30;

  /** One agent at fault spoils the window, however well the rest did. */
  Optional<String> fault(Window window, Verdict ofDatabase) {
    if (window.agents().isEmpty()) {
      return memory("the generator", window.totals(), window.seconds(), ofDatabase)
          .or(() -> lateness("the generator", Times.of(window.totals().lag()), Limit::metric))
          .or(() -> strain("the generator", window.totals(), window.seconds(), ofDatabase));
    }
    boolean under = ofDatabase == Verdict.UNDER;
    return first(window, GeneratorCheck::lost)
        .or(
            () ->
                first(
                    window,
                    agent -> memory(name(agent), agent.totals(), window.seconds(), ofDatabase)))
        .or(() -> first(window, this::lateness))
        .or(
            () ->
                first(
                    window,
                    agent -> strain(name(agent), agent.totals(), window.seconds(), ofDatabase)))
        .or(() -> lateness("the fleet", Times.of(window.totals().lag()), Limit::metric))
        .or(() -> first(window, agent -> faredAlone(agent, window)).filter(any -> !under));
  }

  private static String name(Contribution agent) {
    return "agent " + agent.agent();
  }

  private static Optional<String> lost(Contribution agent) {
    return Optional.ofNullable(agent.lost())
        .map(
            how -> name(agent) + " was lost (" + how + "), so the step is taken again by the rest");
  }

  private Optional<String> memory(String who, Totals totals, int seconds, Verdict ofDatabase) {
    String remedy = "; " + Failure.OUT_OF_MEMORY.remedy();
    if (totals.all().failures().has(Failure.Cause.HEADROOM)) {
      return Optional.of(who + " ran out of memory" + remedy);
    }
    double collecting = totals.usage().gcMicros() / 1e6 / seconds;
    double most = judge.embedded() ? MAX_COLLECTING_SHARE_EMBEDDED : MAX_COLLECTING_SHARE;
    return ofDatabase != Verdict.UNDER && collecting > most
        ? Optional.of(
            who + " spent " + Figures.percent(collecting) + " of the time freeing memory" + remedy)
        : Optional.empty();
  }

  /** Of a few samples, a high percentile is just the worst. */
  private Optional<String> lateness(Contribution agent) {
    Timings lag = agent.totals().lag();
    return lateness(
        name(agent),
        Times.of(lag),
        limit -> lag.count() >= limit.fewestSamples() ? limit.metric() : Metric.MEAN);
  }

  private static Optional<String> first(
      Window window, Function<Contribution, Optional<String>> check) {
    return window.agents().stream().flatMap(agent -> check.apply(agent).stream()).findFirst();
  }

  Optional<String> lateness(String who, @Nullable Times lag, Function<Limit, Metric> metric) {
    return lag == null
        ? Optional.empty()
        : judge.rule().limits().stream()
            .filter(limit -> lag.ms(metric.apply(limit)) > Audit.MAX_LAG_SHARE * limit.limitMs())
            .findFirst()
            .map(metric)
            .map(
                late ->
                    "%s fell behind: its %s lag was %s"
                        .formatted(who, late, Figures.millis(lag.ms(late))));
  }

  private Optional<String> strain(String who, Totals totals, int seconds, Verdict ofDatabase) {
    if (judge.embedded() || ofDatabase == Verdict.UNDER) {
      return Optional.empty();
    }
    // A queue that built up while connections stood idle looks like a wait for the pool.
    Tally all = totals.all();
    double idle = (double) all.lagMicros() / (all.lagMicros() + all.databaseMicros());
    if (idle > Audit.MAX_LAG_SHARE
        && all.waitMicros() / 1e3
            > Audit.MAX_LAG_SHARE * judge.rule().shortestMs() * all.response().count()) {
      return Optional.of(
          "%s fell behind: it left connections idle %s of the time while users waited"
              .formatted(who, Figures.percent(idle)));
    }
    double frozenMs = totals.usage().frozenMicros() / 1e3;
    if (frozenMs > Math.max(MAX_FROZEN_SHARE * seconds * 1e3, judge.rule().shortestMs() / 2)) {
      return Optional.of(who + " was frozen for " + Figures.millis(frozenMs));
    }
    double cpu = totals.usage().cpuShare(seconds);
    return cpu > Audit.SATURATED_CPU
        ? Optional.of(who + " itself used " + Figures.percent(cpu) + " of its cores")
        : Optional.empty();
  }

  /** A database that serves all the others well is not why one agent fails, or waits. */
  private Optional<String> faredAlone(Contribution agent, Window window) {
    Tally own = agent.totals().all();
    CutoffRule rule = judge.rule();
    Totals rest = new Totals(judge.types().size());
    window.agents().stream()
        .filter(other -> !other.agent().equals(agent.agent()))
        .forEach(other -> rest.add(other.totals()));
    Tally others = rest.all();
    if (others.response().count() < FEWEST_TO_COMPARE
        || others.failureShare().value() > rule.maxErrors()
        || rule.limits().stream().anyMatch(limit -> isNear(limit, rest))) {
      return Optional.empty();
    }
    String apart = "agent " + agent.agent() + " did not reach the database as the others did: ";
    if (own.unsuccessful() >= APART
        && own.failureShare().value()
            > APART * Math.max(others.failureShare().value(), rule.maxErrors())) {
      return Optional.of(
          apart
              + Figures.percent(own.failureShare().value())
              + " of its transactions ended in: "
              + agent.totals().errors().keySet().iterator().next());
    }
    return own.response().count() >= FEWEST_TO_COMPARE
            && own.meanDatabaseMs() > APART * others.meanDatabaseMs()
        ? Optional.of(
            apart
                + "an answer took "
                + Figures.millis(own.meanDatabaseMs())
                + " against "
                + Figures.millis(others.meanDatabaseMs()))
        : Optional.empty();
  }

  private boolean isNear(Limit limit, Totals totals) {
    Timings times = judge.judged(limit, totals).response();
    return times.count() > 0 && times.ms(limit.metric()) > limit.limitMs() / 2;
  }
}
