package dev.headroom.db.mysql;

import dev.headroom.db.DurabilitySetting;
import java.util.List;

/** What the settings of MariaDB and MySQL promise for a commit. */
final class MySqlDurability {
  static final List<DurabilitySetting> SETTINGS =
      List.of(
          new DurabilitySetting(
              "innodb_flush_log_at_trx_commit",
              List.of("0", "2"),
              (value, others) -> value.equals("0") ? 0 : value.equals("2") ? 0.5 : 1),
          DurabilitySetting.unsafeAt("innodb_flush_method", "nosync", "littlesync"),
          DurabilitySetting.of("innodb_doublewrite", "off", "detect_only"),
          DurabilitySetting.of("log_bin", "off"),
          new DurabilitySetting(
              "sync_binlog",
              List.of(),
              (value, others) ->
                  others.apply("log_bin").equals("off") || !value.matches("[1-9]\\d*")
                      ? 0
                      : 1 / Double.parseDouble(value)));

  private MySqlDurability() {}
}
