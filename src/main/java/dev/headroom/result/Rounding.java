package dev.headroom.result;

import com.fasterxml.jackson.databind.util.StdConverter;

/** Keeps the noise of floating point out of saved files. */
public final class Rounding {
  private Rounding() {}

  /** To three decimals, which for a time in milliseconds is all that was measured. */
  public static double fine(double value) {
    return Math.round(value * 1e3) / 1e3;
  }

  /** Saves a whole load without a decimal point, as scripts read users as integers. */
  public static final class Whole extends StdConverter<Double, Number> {
    @Override
    public Number convert(Double load) {
      if (load == Math.rint(load)) {
        return load.longValue();
      }
      return load;
    }
  }

  /** To six, for a share such as a hit rate, where the last nines matter. */
  public static double share(double value) {
    return Math.round(value * 1e6) / 1e6;
  }
}
