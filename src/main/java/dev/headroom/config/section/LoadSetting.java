package dev.headroom.config.section;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.schema.Section;
import dev.headroom.config.schema.Setting;
import dev.headroom.config.schema.SettingGroup;
import dev.headroom.config.schema.ValueType;
import dev.headroom.loadmodel.Load;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A setting with one key for each kind of load, such as current-users and current-rate. */
public final class LoadSetting {
  private final Map<LoadModel, Setting<Double>> byModel;

  private LoadSetting(Function<LoadModel, Setting<Double>> declare) {
    byModel = Maps.toMap(LoadModel.all(), declare::apply);
  }

  static LoadSetting of(SettingGroup group, String prefix, String meaning) {
    return new LoadSetting(
        by ->
            group.optional(
                prefix + by.key(), type(by, Ramp.MAX_LOAD), "300", inRunBy(by, meaning)));
  }

  static LoadSetting listOf(SettingGroup group, String meaning) {
    return new LoadSetting(
        by ->
            group.optional(
                by.words().listKey(),
                type(by, Ramp.MAX_LOAD).list(),
                "[100, 300, 500]",
                inRunBy(by, meaning)));
  }

  private static String inRunBy(LoadModel by, String meaning) {
    return "In a run by %s: %s".formatted(by.key(), meaning);
  }

  /** {@code maxUsers} is the most that the data has room for. */
  public static ValueType<Double> type(LoadModel by, int maxUsers) {
    return by.hasUsers()
        ? ValueType.USERS
            .require(
                count -> count <= maxUsers,
                "can be at most %s, as `placement: fill` allows ten users for each warehouse; add warehouses or use spread"
                    .formatted(maxUsers))
            .map(Integer::doubleValue, Numbers::show)
        : ValueType.RATE;
  }

  Setting<Double> key(LoadModel by) {
    return requireNonNull(byModel.get(by));
  }

  /** The kinds of load whose key the section has. */
  List<LoadModel> given(Section section) {
    return byModel.keySet().stream().filter(by -> section.has(key(by))).toList();
  }

  boolean hasKey(String key) {
    return byModel.values().stream().anyMatch(setting -> setting.key().equals(key));
  }

  /** Refuses the keys of other kinds of load than the run's. */
  Optional<Load> read(Section section, LoadModel by, int maxUsers) {
    for (LoadModel other : byModel.keySet()) {
      if (!other.equals(by) && section.unsaved(key(other)).isPresent()) {
        section.refuse(
            key(other),
            "needs a run by %s, and this one is by %s; set `ramp.by: %s`, or give %s"
                .formatted(other.key(), by.key(), other.key(), key(by).key()));
      }
    }
    return section.optional(key(by).as(type(by, maxUsers))).map(by::of);
  }
}
