package dev.headroom.db.postgres;

import dev.headroom.db.DurabilitySetting;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What PostgreSQL's settings promise for a commit. */
final class PostgresDurability {
  private static final String STANDBYS = "synchronous_standby_names";
  private static final Pattern STANDBY_COUNT = Pattern.compile("(?:any|first)?\\s*(\\d+)\\s*\\(");
  private static final List<String> WEAK_WAITS = List.of("off", "local", "remote_write");

  static final List<DurabilitySetting> SETTINGS =
      List.of(
          DurabilitySetting.unsafeAt("fsync", "off"),
          new DurabilitySetting(
              "synchronous_commit", List.of("off"), PostgresDurability::commitWait),
          new DurabilitySetting(STANDBYS, List.of(), (value, others) -> standbys(value)),
          DurabilitySetting.of("full_page_writes", "off"),
          DurabilitySetting.of("wal_sync_method"));

  private PostgresDurability() {}

  /** Without a standby, every value but off waits for the same. */
  private static double commitWait(String value, UnaryOperator<String> others) {
    int rank = WEAK_WAITS.contains(value) ? WEAK_WAITS.indexOf(value) : WEAK_WAITS.size();
    return others.apply(STANDBYS).isEmpty() ? Math.min(1, rank) : rank;
  }

  private static double standbys(String value) {
    Matcher count = STANDBY_COUNT.matcher(value);
    return count.lookingAt() ? Double.parseDouble(count.group(1)) : value.isEmpty() ? 0 : 1;
  }
}
