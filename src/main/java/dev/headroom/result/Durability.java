package dev.headroom.result;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server's settings promise for a commit. */
public final class Durability {
  /** The settings that decide how much a commit must write, and wait for. */
  public static final Set<String> SETTINGS =
      Set.of(
          "fsync",
          "synchronous_commit",
          "synchronous_standby_names",
          "full_page_writes",
          "wal_sync_method",
          "innodb_flush_log_at_trx_commit",
          "innodb_doublewrite",
          "innodb_flush_method",
          "log_bin",
          "sync_binlog",
          "delayed_durability_desc",
          "recovery_model_desc");

  /** With these values, a commit does not wait for the storage. */
  private static final Map<String, List<String>> UNSAFE =
      Map.of(
          "fsync", List.of("off"),
          "synchronous_commit", List.of("off"),
          "innodb_flush_log_at_trx_commit", List.of("0", "2"),
          "innodb_flush_method", List.of("nosync", "littlesync"),
          "delayed_durability_desc", List.of("forced"));

  /** These promise less than a setting's other values, but a commit still waits for its log. */
  private static final Map<String, List<String>> WEAK =
      Map.of(
          "full_page_writes", List.of("off"),
          "synchronous_standby_names", List.of(""),
          "innodb_doublewrite", List.of("off", "detect_only"),
          "log_bin", List.of("off"));

  private static final List<String> STANDBY_WAITS = List.of("off", "local", "remote_write", "on");

  private static final Pattern STANDBY_COUNT = Pattern.compile("(?:any|first)?\\s*(\\d+)\\s*\\(");

  public record Setting(String name, String value) {}

  private final Map<String, String> settings;

  Durability(Run.Setup setup) {
    settings = setup.settings();
  }

  /** The settings by which any run of one backend promises less than the first of another. */
  public static List<Setting> weakened(BackendResult base, BackendResult now) {
    return base.setup().map(Durability::new).stream()
        .flatMap(
            before ->
                now.setups()
                    .map(Durability::new)
                    .flatMap(after -> after.where(name -> after.isWeaker(name, before))))
        .distinct()
        .toList();
  }

  Stream<Setting> unsafe() {
    return where(name -> isAmong(UNSAFE, name));
  }

  private boolean isWeaker(String name, Durability before) {
    // The other may be of another engine, with other names for its settings.
    if (isAmong(UNSAFE, name) && before.unsafe().findAny().isEmpty()) {
      return true;
    }
    return before.settings.containsKey(name) && strength(name) < before.strength(name);
  }

  /** Comparable only between values of one setting. */
  private double strength(String name) {
    String value = valueOf(name);
    if (name.equals("sync_binlog") && value.matches("\\d+")) {
      return isAmong(WEAK, "log_bin") || value.equals("0") ? 0 : 1 / Double.parseDouble(value);
    }
    if (name.equals("innodb_flush_log_at_trx_commit") && value.equals("2")) {
      return 0.5;
    }
    Matcher standbys = STANDBY_COUNT.matcher(value);
    if (name.equals("synchronous_standby_names") && standbys.lookingAt()) {
      return Double.parseDouble(standbys.group(1));
    }
    if (name.equals("synchronous_commit") && !valueOf("synchronous_standby_names").isEmpty()) {
      return STANDBY_WAITS.contains(value)
          ? STANDBY_WAITS.indexOf(value)
          : STANDBY_WAITS.size() - 1;
    }
    return isAmong(UNSAFE, name) || isAmong(WEAK, name) ? 0 : 1;
  }

  private boolean isAmong(Map<String, List<String>> values, String name) {
    return values.getOrDefault(name, List.of()).contains(valueOf(name));
  }

  private String valueOf(String name) {
    return settings.getOrDefault(name, "").toLowerCase(Locale.ROOT);
  }

  private Stream<Setting> where(Predicate<String> applies) {
    return settings.entrySet().stream()
        .filter(entry -> applies.test(entry.getKey()))
        .map(entry -> new Setting(entry.getKey(), entry.getValue()));
  }
}
