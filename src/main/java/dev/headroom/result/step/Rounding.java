package dev.headroom.result.step;

/** Keeps the noise of floating point out of saved files. */
public final class Rounding {
  private Rounding() {}

  /** To three decimals, which for a time in milliseconds is all that was measured. */
  public static double fine(double value) {
    return Math.round(value * 1e3) / 1e3;
  }

  /** To six decimals, for a share such as a hit rate, where the last nines matter. */
  public static double share(double value) {
    return Math.round(value * 1e6) / 1e6;
  }
}
