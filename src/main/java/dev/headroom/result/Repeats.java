package dev.headroom.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.headroom.stats.Estimate;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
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
    Cutoff combined =
        switch (agree ? cutoffs.get(0).outcome() : Cutoff.Outcome.INCONCLUSIVE) {
          case FOUND -> found(cutoffs);
          case ABOVE_RANGE ->
              Cutoff.atLeast((int) values(cutoffs, Cutoff::low).min().orElseThrow());
          case BELOW_RANGE -> Cutoff.below((int) values(cutoffs, Cutoff::high).max().orElseThrow());
          case INCONCLUSIVE ->
              Cutoff.inconclusive(null, null, "its repeats came out as " + outcomes);
        };
    return combined.withNotes(notes);
  }

  /** Repeats that happen to agree closely cannot make the answer finer than their own intervals. */
  private static Cutoff found(List<Cutoff> cutoffs) {
    Estimate users =
        Estimate.around(mean(cutoffs, Cutoff::users), values(cutoffs, Cutoff::users).toArray());
    return Cutoff.found(
        (int) Math.round(users.value()),
        (int) Math.min(users.low(), mean(cutoffs, Cutoff::low)),
        (int) Math.ceil(Math.max(users.high(), mean(cutoffs, Cutoff::high))));
  }

  private static double mean(List<Cutoff> cutoffs, Function<Cutoff, @Nullable Integer> field) {
    return values(cutoffs, field).average().orElseThrow();
  }

  private static DoubleStream values(
      List<Cutoff> cutoffs, Function<Cutoff, @Nullable Integer> field) {
    return cutoffs.stream().mapToDouble(cutoff -> requireNonNull(field.apply(cutoff)));
  }
}
