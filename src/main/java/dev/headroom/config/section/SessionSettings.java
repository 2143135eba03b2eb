package dev.headroom.config.section;

import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.schema.Section;
import dev.headroom.config.schema.Setting;
import dev.headroom.config.schema.SettingGroup;
import dev.headroom.config.schema.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A backend's {@code session}. */
final class SessionSettings {
  static final SettingGroup GROUP = new SettingGroup(Setting.Role.CONTEXT);
  private static final Setting<String> VALUE =
      GROUP.optional(
          SettingGroup.ANY, ValueType.TEXT, "64MB", "A setting of the server's, by its own name.");

  /** Some servers take a name only as part of the SQL. */
  private static final Pattern NAME = Pattern.compile("[a-z_]\\w{0,62}(\\.\\w{1,63})?");

  private static final Pattern SWITCH_OR_AMOUNT =
      Pattern.compile("(?i)on|off|true|false|-?\\d+(\\.\\d+)? ?([kmgt]?b|[mu]?s|min|h|d)?");

  private SessionSettings() {}

  /** A name with a point is an application's own, and even a number there may be a key. */
  static boolean isHarmless(String name, String value) {
    return !name.contains(".") && SWITCH_OR_AMOUNT.matcher(value).matches();
  }

  static Map<String, Secret> read(Section section) {
    Map<String, Secret> settings = new LinkedHashMap<>();
    for (String key : section.keys()) {
      String name = key.replace('-', '_');
      Setting<String> setting = VALUE.named(key);
      String value = section.optional(setting).orElse(null);
      if (value != null) {
        settings.put(
            name,
            isHarmless(name, value)
                ? Secret.harmless(value)
                : section.file.conceal(section, setting, value));
      }
      if (!NAME.matcher(name).matches()) {
        section.refuse(setting, "is no name of a setting; use letters, digits and underscores");
      } else if (name.endsWith("_isolation") || name.equals("autocommit")) {
        section.refuse(
            setting,
            "is set by Headroom; use the backend's `isolation`, or a transaction's `autocommit`");
      }
    }
    return settings;
  }
}
