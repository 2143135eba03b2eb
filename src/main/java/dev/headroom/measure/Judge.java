package dev.headroom.measure;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Series;
import dev.headroom.stats.Share;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import dev.headroom.text.Figures;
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

  /** One failure can be a large share of a rare type, so chance must not explain them. */
  private static final double BAD_LUCK = 1e-3;

  record Ruling(Verdict verdict, @Nullable String reason, Step.@Nullable OverBy overBy) {
    Ruling(Verdict verdict, @Nullable String reason) {
      this(verdict, reason, verdict == Verdict.OVER ? Step.OverBy.RESPONSE : null);
    }
  }

  Ruling rule(Window window) {
    Ruling ofDatabase = ruleOnDatabase(window);
    return new GeneratorCheck(rule, embedded)
        .fault(window, ofDatabase.verdict())
        .map(fault -> new Ruling(Verdict.INVALID, fault))
        .orElse(ofDatabase);
  }

  /**
   * Holds the generator to its strictest checks whatever the response was. Otherwise only slow
   * windows would be thrown out, and the rest would flatter the server.
   */
  Ruling ruleInHold(Window window) {
    return new GeneratorCheck(rule, embedded)
        .fault(window, Verdict.INCONCLUSIVE)
        .map(fault -> new Ruling(Verdict.INVALID, fault))
        .orElseGet(() -> ruleOnDatabase(window));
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
    return metricMs(rule, timings);
  }

  static double metricMs(CutoffRule rule, Timings timings) {
    OptionalDouble percentile = rule.metric().percentile();
    return percentile.isPresent()
        ? timings.percentileMs(percentile.getAsDouble())
        : timings.meanMs();
  }

  /** One type may fail too often while the rest hide it. */
  private Optional<Ruling> ruleOnFailures(Totals totals) {
    for (Tally tally : List.of(totals.all(), judged(totals))) {
      if (tally.failureShare().value() > rule.maxErrors()) {
        return Optional.of(failed(tally, ""));
      }
    }
    for (int type = 0; type < types.size(); type++) {
      Share failures = totals.type(type).failureShare();
      if (failures.value() > rule.maxErrors()
          && failures.chanceOfSoMany(rule.maxErrors()) < BAD_LUCK) {
        return Optional.of(failed(totals.type(type), " of " + types.get(type)));
      }
    }
    return Optional.empty();
  }

  private static Ruling failed(Tally tally, String ofWhat) {
    return new Ruling(
        Verdict.OVER,
        Figures.percent(tally.failureShare().value())
            + ofWhat
            + " failed, mostly: "
            + tally.failures().byMessage().keySet().iterator().next(),
        2 * tally.count(Outcome.FAILED) >= tally.unsuccessful()
            ? Step.OverBy.ERRORS
            : Step.OverBy.TIMEOUTS);
  }

  private Ruling ruleOnDatabase(Window window) {
    Totals totals = window.totals();
    Optional<Ruling> byFailures = ruleOnFailures(totals);
    if (byFailures.isPresent()) {
      return byFailures.get();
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
    if (estimate == null || judged(totals).response().count() < rule.fewestSamples()) {
      return new Ruling(
          Verdict.INCONCLUSIVE, "there were too few transactions to judge; measure for longer");
    }
    if (estimate.high() <= rule.limitMs()) {
      return new Ruling(Verdict.UNDER, null);
    }
    String interval = Figures.number(estimate.low()) + " to " + Figures.millis(estimate.high());
    return new Ruling(
        Verdict.INCONCLUSIVE, rule.metric() + " " + interval + " straddles the limit");
  }
}
