package dev.headroom.analysis.finding;

import dev.headroom.db.dialect.DurabilitySetting;
import dev.headroom.db.engine.Engines;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Run;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a server's settings promise for a commit. */
public record Durability(Map<String, String> settings) {
  public record Value(String setting, String value) {}

  /** The settings by which any run of one backend promises less than the first of another. */
  public static List<Value> weakened(BackendResult base, BackendResult now) {
    Durability before = base.setup().map(Durability::of).orElse(null);
    return now.setups()
        .map(Durability::of)
        .flatMap(after -> after.where(setting -> before != null && after.isWeaker(setting, before)))
        .distinct()
        .toList();
  }

  static Durability of(Run.Setup setup) {
    return new Durability(setup.settings());
  }

  Stream<Value> unsafe() {
    return where(this::isUnsafe);
  }

  private boolean isUnsafe(DurabilitySetting setting) {
    return setting.unsafe().contains(valueOf(setting.name()));
  }

  private boolean isWeaker(DurabilitySetting setting, Durability before) {
    // The other may be of another engine, with other names for its settings.
    return (isUnsafe(setting) && before.unsafe().findAny().isEmpty())
        || (before.settings.containsKey(setting.name())
            && strength(setting) < before.strength(setting));
  }

  private double strength(DurabilitySetting setting) {
    return setting.strength().of(valueOf(setting.name()), this::valueOf);
  }

  private String valueOf(String name) {
    return settings.getOrDefault(name, "").toLowerCase(Locale.ROOT);
  }

  private Stream<Value> where(Predicate<DurabilitySetting> applies) {
    return settings.entrySet().stream()
        .filter(entry -> Engines.durabilitySetting(entry.getKey()).filter(applies).isPresent())
        .map(entry -> new Value(entry.getKey(), entry.getValue()));
  }
}
