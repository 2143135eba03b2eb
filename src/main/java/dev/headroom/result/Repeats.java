package dev.headroom.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.Limit;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.stats.Estimate;
import dev.headroom.text.Figures;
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
    if (cutoffs.size() == 1) {
      return cutoffs.get(0);
    }
    List<String> notes = new ArrayList<>();
    for (int index = 0; index < cutoffs.size(); index++) {
      for (Finding finding : cutoffs.get(index).allFindings()) {
        notes.add(new Finding.InRepeat(index + 1, finding).message());
      }
    }
    String outcomes =
        cutoffs.stream().map(Cutoff::outcome).map(Figures::word).collect(joining(", "));
    boolean agree = cutoffs.stream().map(Cutoff::outcome).distinct().count() == 1;
    LoadUnit by = cutoffs.get(0).by();
    Cutoff combined =
        switch (agree ? cutoffs.get(0).outcome() : Cutoff.Outcome.INCONCLUSIVE) {
          case FOUND -> found(by, cutoffs);
          case ABOVE_RANGE -> Cutoff.atLeast(by, values(cutoffs, Cutoff::low).min().orElseThrow());
          case BELOW_RANGE -> Cutoff.below(by, values(cutoffs, Cutoff::high).max().orElseThrow());
          case INCONCLUSIVE ->
              Cutoff.inconclusive(by, null, null, "its repeats came out as " + outcomes);
        };
    return combined.withNotes(notes).boundBy(combined.answered() ? binding(cutoffs) : null);
  }

  /** The one that broke first most often. */
  private static @Nullable Limit binding(List<Cutoff> cutoffs) {
    List<Limit> each =
        cutoffs.stream().flatMap(cutoff -> Stream.ofNullable(cutoff.binding())).toList();
    return each.stream()
        .max(Comparator.comparingInt(limit -> Collections.frequency(each, limit)))
        .orElse(null);
  }

  /** Repeats that happen to agree closely cannot make the answer finer than their own intervals. */
  private static Cutoff found(LoadUnit by, List<Cutoff> cutoffs) {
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
