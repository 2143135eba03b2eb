package dev.headroom.config.schema;

import com.google.common.collect.Maps;
import dev.headroom.config.schema.Setting.Presence;
import dev.headroom.config.schema.Setting.Role;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The settings of one section of the workload file, which are declared through it.
 *
 * @param byPath the group's settings, with those of the sections inside it
 */
public record SettingGroup(Map<String, Setting<?>> byPath, Role role) {
  /** In a path, any name that the user chooses. */
  public static final String ANY = "*";

  /** It may start with settings that another section has too. */
  public SettingGroup(Role role, Setting<?>... shared) {
    this(new LinkedHashMap<>(), role);
    List.of(shared).forEach(this::add);
  }

  /** A view of this section, for declaring settings with another role. */
  public SettingGroup withRole(Role other) {
    return new SettingGroup(byPath, other);
  }

  public <T> Setting<T> withDefault(
      String key, ValueType<T> type, String fallback, String meaning) {
    return add(new Setting<>(key, type, Presence.DEFAULT, fallback, role, meaning));
  }

  public <T> Setting<T> optional(String key, ValueType<T> type, String example, String meaning) {
    return add(new Setting<>(key, type, Presence.OPTIONAL, example, role, meaning));
  }

  public <T> Setting<T> required(String key, ValueType<T> type, String example, String meaning) {
    return add(new Setting<>(key, type, Presence.REQUIRED, example, role, meaning));
  }

  /** An optional section, whose own settings must all have been declared by now. */
  public Setting<String> section(String key, SettingGroup inner, String meaning) {
    return withRole(inner.role).optional(key, inner.asType(), "", meaning);
  }

  private <T> Setting<T> add(Setting<T> setting) {
    byPath.put(setting.key(), setting);
    setting.type().inner().forEach((path, inner) -> byPath.put(setting.key() + "." + path, inner));
    return setting;
  }

  /** A section is never parsed as one value, so only the type's form and settings count. */
  public ValueType<String> asType() {
    return new ValueType<>(text -> text, text -> text, form(), byPath());
  }

  List<Map<String, Object>> form() {
    return List.of(JsonSchema.section(Maps.filterKeys(byPath, key -> !key.contains(".")).values()));
  }

  @Override
  public Map<String, Setting<?>> byPath() {
    return Collections.unmodifiableMap(byPath);
  }

  /** For a path such as {@code backends.ssd.timeout}. Names may hold dots, so the longest wins. */
  public Optional<Setting<?>> find(String path) {
    return byPath.keySet().stream()
        .filter(declared -> covers(declared, path))
        .max(Comparator.comparingInt(String::length))
        .map(byPath::get);
  }

  private static boolean covers(String declared, String path) {
    String key = declared.substring(declared.lastIndexOf('.') + 1);
    return (key.equals(ANY) || path.endsWith(key))
        && path.matches(
            declared.replace(".", "\\.").replaceFirst("\\*$", "[^.]+").replace(ANY, ".+"));
  }
}
