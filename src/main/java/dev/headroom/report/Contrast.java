package dev.headroom.report;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;

/** One cutoff against another. They differ only if their intervals are apart. */
record Contrast(Cutoff base, Cutoff other) {
  enum Finding {
    BETTER("better"),
    WORSE("worse"),
    NO_DIFFERENCE("no difference shown"),
    UNKNOWN("cannot tell");

    final String words;

    Finding(String words) {
      this.words = words;
    }
  }

  Finding finding() {
    if (base.outcome() == Cutoff.Outcome.INCONCLUSIVE
        || other.outcome() == Cutoff.Outcome.INCONCLUSIVE) {
      return Finding.UNKNOWN;
    }
    return above(other, base)
        ? Finding.BETTER
        : above(base, other) ? Finding.WORSE : Finding.NO_DIFFERENCE;
  }

  /** It passed with as many users as the other failed with. */
  private static boolean above(Cutoff one, Cutoff another) {
    return one.low() != null && another.high() != null && one.low() >= another.high();
  }

  boolean differs() {
    return finding() == Finding.BETTER || finding() == Finding.WORSE;
  }

  boolean bothFound() {
    return base.users() != null && other.users() != null;
  }

  /** Of the two figures. Where one is an edge and they differ, the true ratio is further from 1. */
  double ratio() {
    return (double) figure(other) / figure(base);
  }

  /** The cutoff, or the edge that stands in for it. */
  static int figure(Cutoff cutoff) {
    return requireNonNullElse(
        cutoff.users(), requireNonNullElse(cutoff.low(), requireNonNullElse(cutoff.high(), 0)));
  }

  /** Such as "40% more" or "at least 12% fewer". */
  String change() {
    // A bound is rounded towards no change, so that it stays true.
    double percent = Math.abs(ratio() - 1) * 100;
    return (bothFound() ? "" : "at least ")
        + Figures.count(bothFound() ? Math.round(percent) : (long) (percent + 1e-9))
        + (ratio() >= 1 ? "% more" : "% fewer");
  }

  /** Such as "14,000 against 10,000". */
  String figures() {
    return brief(other) + " against " + brief(base);
  }

  static String brief(Cutoff cutoff) {
    return switch (cutoff.outcome()) {
      case FOUND -> Cells.count(cutoff.users());
      case ABOVE_RANGE -> "at least " + Cells.count(cutoff.low());
      case BELOW_RANGE -> "below " + Cells.count(cutoff.high());
      case INCONCLUSIVE -> "no answer";
    };
  }
}
