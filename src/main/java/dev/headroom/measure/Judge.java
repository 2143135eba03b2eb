package dev.headroom.measure;

import dev.headroom.plan.CutoffRule;
import dev.headroom.result.Figures;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.Series;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Holds a window against the cutoff rule. Pure.
 *
 * @param embedded whether the database shares the generator's process, and so its CPU and pauses
 */
record Judge(CutoffRule rule, List<String> types, boolean embedded) {
  /**
   * The share of the limit, or of the connections' time, that the generator's own lateness may take
   * up.
   */
  private static final double MAX_LAG_SHARE = 0.1;

  /** Past the knee, time lost to a freeze is lost capacity, and no lag shows it. */
  private static final double MAX_FROZEN_SHARE = 0.01;

  private static final double SATURATED_CPU = 0.9;

  record Ruling(Verdict verdict, @Nullable String reason) {}

  Ruling rule(Window window) {
    Ruling ofDatabase = ruleOnDatabase(window);
    return generatorFault(window, ofDatabase.verdict())
        .map(fault -> new Ruling(Verdict.INVALID, fault))
        .orElse(ofDatabase);
  }

  Tally judged(Totals totals) {
    return rule.transaction() == null
        ? totals.all()
        : totals.type(types.indexOf(rule.transaction()));
  }

  Optional<Estimate> estimate(Window window) {
    return window.judged().estimate(Series.Statistic.ofResponse(this::metricMs));
  }

  double metricMs(Timings timings) {
    OptionalDouble percentile = rule.metric().percentile();
    return percentile.isPresent()
        ? timings.percentileMs(percentile.getAsDouble())
        : timings.meanMs();
  }

  private Ruling ruleOnDatabase(Window window) {
    Totals totals = window.totals();
    // The judged type alone may fail too often while the rest hide it.
    for (Tally tally : List.of(totals.all(), judged(totals))) {
      if (tally.unsuccessful() > rule.maxErrors() * tally.started()) {
        return new Ruling(
            Verdict.OVER,
            Figures.percent((double) tally.unsuccessful() / tally.started())
                + Step.FAILED_MOSTLY
                + totals.errors().keySet().iterator().next());
      }
    }
    Estimate estimate = estimate(window).orElse(null);
    if (estimate != null && estimate.low() > rule.limitMs()) {
      return new Ruling(
          Verdict.OVER,
          rule.metric() + " " + Figures.millis(estimate.value()) + " is over the limit");
    }
    // Users who were stuck before the window began are due nowhere in it.
    if (window.longestWait().compareTo(Duration.ofSeconds(window.seconds())) > 0
        && window.longestWait().compareTo(rule.limit()) > 0) {
      return new Ruling(Verdict.OVER, "stalled: a transaction waited through the whole window");
    }
    if (estimate == null || judged(totals).response().count() < fewestSamples()) {
      return new Ruling(
          Verdict.INCONCLUSIVE, "there were too few transactions to judge; measure for longer");
    }
    return estimate.high() <= rule.limitMs()
        ? new Ruling(Verdict.UNDER, null)
        : new Ruling(
            Verdict.INCONCLUSIVE,
            rule.metric()
                + " "
                + Figures.number(estimate.low())
                + " to "
                + Figures.millis(estimate.high())
                + " straddles the limit");
  }

  /** With fewer, a tail that is too heavy could well have left no trace (the rule of three). */
  private double fewestSamples() {
    return 3 / (1 - rule.metric().percentile().orElse(50) / 100);
  }

  private Optional<String> generatorFault(Window window, Verdict ofDatabase) {
    Timings lag = window.totals().lag();
    if (lag.count() > 0 && metricMs(lag) > MAX_LAG_SHARE * rule.limitMs()) {
      return Optional.of(
          "the generator fell behind: its "
              + rule.metric()
              + " lag was "
              + Figures.millis(metricMs(lag)));
    }
    if (embedded || ofDatabase == Verdict.UNDER) {
      return Optional.empty();
    }
    // A queue that built up while connections stood idle looks like a wait for the pool.
    Tally all = window.totals().all();
    double idle = (double) all.lagMicros() / (all.lagMicros() + all.databaseMicros());
    if (idle > MAX_LAG_SHARE
        && all.waitMicros() / 1e3 > MAX_LAG_SHARE * rule.limitMs() * all.response().count()) {
      return Optional.of(
          "the generator fell behind: it left connections idle "
              + Figures.percent(idle)
              + " of the time while users waited");
    }
    double frozenMs = window.totals().vitals().frozenMicros() / 1e3;
    if (frozenMs > Math.max(MAX_FROZEN_SHARE * window.seconds() * 1e3, rule.limitMs() / 2)) {
      return Optional.of("the generator was frozen for " + Figures.millis(frozenMs));
    }
    double cpu = window.generatorCpu();
    return cpu > SATURATED_CPU
        ? Optional.of("the generator itself used " + Figures.percent(cpu) + " of its cores")
        : Optional.empty();
  }
}
