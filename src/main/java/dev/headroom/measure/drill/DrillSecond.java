package dev.headroom.measure.drill;

import dev.headroom.config.model.Limit;
import dev.headroom.measure.StepJudge;
import dev.headroom.measure.StepRules;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a drill keeps of one second.
 *
 * @param commitMoments when the primary committed; see {@link Tally#commitMoments}
 * @param allowances one for each limit, and one for the failures
 */
public record DrillSecond(
    long commitMoments,
    long failed,
    long inDoubt,
    long timed,
    double totalMs,
    double maxMs,
    List<Allowance> allowances) {

  /** In slow or failed transactions; for a mean, in response times as long as the limit. */
  public record Allowance(double used, double allowed) {
    static final Allowance NONE = new Allowance(0, 0);

    Allowance plus(Allowance other) {
      return new Allowance(used + other.used, allowed + other.allowed);
    }

    boolean isExceeded() {
      return used > allowed;
    }

    /** By more than two standard errors, and more than one transaction. */
    boolean isClearlyExceeded() {
      return used > allowed + 1 + 2 * Math.sqrt(allowed);
    }
  }

  /** Reads that a replica still serves do not end an outage. */
  public static DrillSecond of(Totals totals, StepRules rules, Set<String> onReplicas) {
    List<String> types = rules.mix().names();
    StepJudge judge = new StepJudge(rules.cutoff(), types, rules.by(), rules.embedded());
    Tally all = totals.all();
    return new DrillSecond(
        IntStream.range(0, types.size())
            .filter(type -> !onReplicas.contains(types.get(type)))
            .mapToLong(type -> totals.type(type).commitMoments())
            .reduce(0, (one, other) -> one | other),
        all.unsuccessful(),
        all.inDoubt(),
        all.response().count(),
        all.response().sumMicros() / 1e3,
        all.response().maxMicros() / 1e3,
        Stream.concat(
                rules.cutoff().limits().stream()
                    .map(limit -> allowance(limit, judge.judged(limit, totals).response())),
                Stream.of(
                    new Allowance(
                        (double) all.unsuccessful(), rules.cutoff().maxErrors() * all.started())))
            .toList());
  }

  private static Allowance allowance(Limit limit, Timings times) {
    OptionalDouble percentile = limit.metric().percentile();
    return percentile.isEmpty()
        ? new Allowance(times.sumMicros() / 1e3 / limit.limitMs(), (double) times.count())
        : new Allowance(
            (double) times.countOver(Math.round(limit.limitMs() * 1e3)),
            (1 - percentile.getAsDouble() / 100) * times.count());
  }

  boolean isOver() {
    return allowances.stream().anyMatch(Allowance::isExceeded);
  }
}
