package dev.headroom.api;

import dev.headroom.config.section.WorkloadSource;
import dev.headroom.text.Durations;
import dev.headroom.text.Numbers;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One type of transaction in a custom {@link Workload}. Each method gives a changed copy. */
public final class Transaction {
  private final Settings settings;

  private Transaction(Settings settings) {
    this.settings = settings;
  }

  /** The statements run as one database transaction. {@code :name} is a parameter. */
  public static Transaction of(String name, String... sql) {
    return new Transaction(
        Settings.NONE.with(WorkloadSource.literal(name), "name").with(List.of(sql), "sql"));
  }

  /** Gives a parameter its generator, such as {@code uniform(1, 1000)}. */
  public Transaction param(String name, String generator) {
    return new Transaction(settings.with(generator, "params", name));
  }

  /** How often it is chosen, relative to the others. By default, 1. */
  public Transaction weight(double weight) {
    return new Transaction(settings.with(Numbers.show(weight), "weight"));
  }

  /** A user's mean pause after its reply. By default, none. */
  public Transaction think(Duration mean) {
    return new Transaction(settings.with(Durations.show(mean), "think"));
  }

  Map<String, Object> section() {
    return settings.section();
  }
}
