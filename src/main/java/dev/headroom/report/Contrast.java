package dev.headroom.report;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;

/** One cutoff against another. They differ only if their intervals are apart. */
record Contrast(Cutoff base, Cutoff other) {
  private static final double ROUNDING = 1e-9;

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

  boolean bothSharp() {
    return base.sharp() && other.sharp();
  }

  /** Of two that differ. Unless both are sharp, it is the ratio nearest to 1 that they allow. */
  double ratio() {
    return finding() == Finding.BETTER ? other.least() / base.most() : other.most() / base.least();
  }

  /** Of two that differ: such as "40% more", "at least 12% fewer", or just "more". */
  String change() {
    double percent = Math.abs(ratio() - 1) * 100;
    // A bound is rounded towards no change, so that it stays true.
    long whole = bothSharp() ? Math.round(percent) : (long) (percent + ROUNDING);
    return (whole == 0 ? "" : (bothSharp() ? "" : "at least ") + Figures.count(whole) + "% ")
        + (finding() == Finding.BETTER ? "more" : "fewer");
  }

  /** By the estimates; where one is known only by its bounds, by those. */
  Gate.State keeps(double maxDrop) {
    if (finding() == Finding.UNKNOWN) {
      return Gate.State.UNCLEAR;
    }
    double kept = 1 - maxDrop - ROUNDING;
    if (other.least() >= kept * base.most() || kept <= 0) {
      return Gate.State.MET;
    }
    return finding() == Finding.WORSE && other.most() < kept * base.least()
        ? Gate.State.MISSED
        : Gate.State.UNCLEAR;
  }

  /** From the top of the base's interval to the bottom of the other's, as a fraction. */
  double largestDrop() {
    return other.low() == null || base.high() == null ? 1 : 1 - (double) other.low() / base.high();
  }

  boolean allowsDropOver(double maxDrop) {
    return largestDrop() > maxDrop + ROUNDING;
  }

  /** Such as "14,000 against 10,000". */
  String figures() {
    return brief(other) + " against " + brief(base);
  }

  static String brief(Cutoff cutoff) {
    return switch (cutoff.outcome()) {
      case FOUND ->
          cutoff.sharp()
              ? Cells.count(cutoff.users())
              : Cells.count(cutoff.low()) + " to " + Cells.count(cutoff.high());
      case ABOVE_RANGE -> "at least " + Cells.count(cutoff.low());
      case BELOW_RANGE -> "fewer than " + Cells.count(cutoff.high());
      case INCONCLUSIVE -> "no answer";
    };
  }
}
