package dev.headroom.config.schema;

import java.util.Optional;

/**
 * One key of the workload file. How it is read, its place in the schema and its part in comparing
 * two workloads all follow from this.
 *
 * @param sample its default, or else an example, as a user would write it
 * @param meaning what an editor shows
 */
public record Setting<T>(
    String key, ValueType<T> type, Presence presence, String sample, Role role, String meaning) {
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    DEFAULT
  }

  /** What it means if two runs differ in a setting. A resumed run may differ in none. */
  public enum Role {
    /** They were asked different questions, so their cutoffs cannot be compared. */
    WORKLOAD,
    /** Part of the workload, but only its share of all the weights counts. */
    WEIGHT,
    /** They found the same cutoff, more or less closely. */
    METHOD,
    /** Nothing. It is a label or a price, or backends are compared by what their servers say. */
    CONTEXT
  }

  /** Read as another type, where the type depends on the file's folder or on other settings. */
  public <U> Setting<U> as(ValueType<U> other) {
    return new Setting<>(key, other, presence, sample, role, meaning);
  }

  /** For a key that the user chooses. */
  public Setting<T> named(String name) {
    return new Setting<>(name, type, presence, sample, role, meaning);
  }

  /** For a setting that others make necessary. */
  public Setting<T> required() {
    return new Setting<>(key, type, Presence.REQUIRED, sample, role, meaning);
  }

  public Optional<String> defaultText() {
    return presence == Presence.DEFAULT ? Optional.of(sample) : Optional.empty();
  }
}
