package dev.headroom.result;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.stats.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one cutoff out of those of a backend's repeats. */
final class Repeats {
  private Repeats() {}

  static Cutoff combine(List<Cutoff> cutoffs) {
    Cutoff first = cutoffs.get(0);
    if (cutoffs.size() == 1) {
      return first;
    }
    List<Cutoff.Outcome> outcomes = cutoffs.stream().map(Cutoff::outcome).toList();
    boolean agree = outcomes.stream().allMatch(first.outcome()::equals);
    Cutoff combined =
        switch (agree ? first.outcome() : Cutoff.Outcome.INCONCLUSIVE) {
          case FOUND -> found(first.by(), cutoffs);
          case ABOVE_RANGE ->
              Cutoff.atLeast(first.by(), values(cutoffs, Cutoff::low).min().orElseThrow());
          case BELOW_RANGE ->
              Cutoff.below(first.by(), values(cutoffs, Cutoff::high).max().orElseThrow());
          case INCONCLUSIVE ->
              Cutoff.unknown(first.by(), new CutoffReason.RepeatsDisagree(outcomes));
        };
    return combined.boundBy(combined.answered() ? binding(cutoffs) : null);
  }

  /** Gives a combined cutoff the findings of its runs, each with its repeat. */
  static Cutoff withFindings(Cutoff combined, List<Run> runs) {
    List<Finding> findings = new ArrayList<>();
    for (Run run : runs) {
      run.cutoff()
          .basis()
          .findings()
          .forEach(each -> findings.add(new Finding.InRepeat(run.repeat(), each)));
    }
    return combined.with(new Cutoff.Basis(combined.binding(), findings, null, null, List.of()));
  }

  /** The limit that broke first most often. */
  private static @Nullable Limit binding(List<Cutoff> cutoffs) {
    List<Limit> each =
        cutoffs.stream().flatMap(cutoff -> Stream.ofNullable(cutoff.binding())).toList();
    return each.stream()
        .max(Comparator.comparingInt(limit -> Collections.frequency(each, limit)))
        .orElse(null);
  }

  /** Repeats that happen to agree closely cannot make the answer finer than their own intervals. */
  private static Cutoff found(LoadModel by, List<Cutoff> cutoffs) {
    Estimate load =
        Estimate.around(mean(cutoffs, Cutoff::load), values(cutoffs, Cutoff::load).toArray());
    return Cutoff.found(
        by,
        by.round(load.value()),
        by.floor(Math.min(load.low(), mean(cutoffs, Cutoff::low))),
        by.ceil(Math.max(load.high(), mean(cutoffs, Cutoff::high))));
  }

  private static double mean(List<Cutoff> cutoffs, Function<Cutoff, @Nullable Double> field) {
    return values(cutoffs, field).average().orElseThrow();
  }

  private static DoubleStream values(
      List<Cutoff> cutoffs, Function<Cutoff, @Nullable Double> field) {
    return cutoffs.stream().mapToDouble(cutoff -> requireNonNull(field.apply(cutoff)));
  }
}
