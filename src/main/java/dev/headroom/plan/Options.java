package dev.headroom.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Reads the values of command-line options as the workload file's are read. */
public final class Options {
  private Options() {}

  /** As a fraction. */
  public static double percent(String option, String text) {
    return read(option, Kind.PERCENT, text);
  }

  public static Address address(String option, String text) {
    return read(option, Kind.ADDRESS, text);
  }

  public static List<Address> addresses(String option, String text) {
    return read(option, Kind.ADDRESSES, text);
  }

  public static int users(String option, String text, Plan plan) {
    return read(option, RampReader.users(plan.workload().maxUsers()), text);
  }

  public static int users(String option, String text) {
    return read(option, Kind.whole(1, Ramp.MAX_USERS), text);
  }

  public static String jar(String option, String text) {
    return read(option, Kind.jar(Path.of("").toAbsolutePath()), text);
  }

  public static Duration seconds(String option, String text) {
    return read(option, Kind.SECONDS.require(time -> !time.isZero(), "must be at least 1s"), text);
  }

  private static <T> T read(String option, Kind<T> kind, String text) {
    try {
      return kind.parser().apply(text);
    } catch (BadValueException e) {
      throw new BadPlanException(option + " " + e.getMessage());
    }
  }
}
