package dev.headroom.plan;

/** Reads the values of command-line options as the workload file's are read. */
public final class Options {
  private Options() {}

  /** As a fraction. */
  public static double percent(String option, String text) {
    return read(option, Kind.PERCENT, text);
  }

  private static <T> T read(String option, Kind<T> kind, String text) {
    try {
      return kind.parser().apply(text);
    } catch (BadValueException e) {
      throw new BadPlanException(option + " " + e.getMessage());
    }
  }
}
