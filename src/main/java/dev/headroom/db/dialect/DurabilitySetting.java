package dev.headroom.db.dialect;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A server setting that decides how much a commit must write, and wait for. Values are lower case.
 *
 * @param unsafe the values with which a commit does not wait for the storage
 */
public record DurabilitySetting(String name, List<String> unsafe, Strength strength) {
  /** Higher is safer. {@code others} gives the server's other settings, or empty text. */
  @FunctionalInterface
  public interface Strength {
    double of(String value, UnaryOperator<String> others);
  }

  /** A setting whose weak values still wait for the log. With none, its values have no order. */
  public static DurabilitySetting of(String name, String... weak) {
    return new DurabilitySetting(
        name, List.of(), (value, others) -> List.of(weak).contains(value) ? 0 : 1);
  }

  public static DurabilitySetting unsafeAt(String name, String... unsafe) {
    return new DurabilitySetting(name, List.of(unsafe), of(name, unsafe).strength);
  }
}
