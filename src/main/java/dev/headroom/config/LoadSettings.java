package dev.headroom.config;

import dev.headroom.config.model.Load;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.setting.Section;
import dev.headroom.config.setting.Setting;
import dev.headroom.config.setting.ValueType;
import dev.headroom.text.Numbers;
import java.util.Optional;

/**
 * Reads the settings that are users in one kind of run and rates in the other.
 *
 * @param maxUsers the most that the data has room for
 */
public record LoadSettings(LoadUnit by, int maxUsers) {
  public ValueType<Double> type() {
    return by == LoadUnit.RATE
        ? ValueType.RATE
        : ValueType.USERS
            .require(
                count -> count <= maxUsers,
                "can be at most %s, as `placement: fill` allows ten users for each warehouse; add warehouses or use spread"
                    .formatted(maxUsers))
            .map(Integer::doubleValue, Numbers::show);
  }

  /** The same for a load that is only named, and never applied. */
  LoadSettings unbounded() {
    return new LoadSettings(by, Ramp.MAX_LOAD);
  }

  /** Of two settings that say the same in each unit, it refuses the one that does not fit. */
  Optional<Load> either(Section section, Setting<?> users, Setting<?> rate) {
    Setting<?> own = by == LoadUnit.USERS ? users : rate;
    Setting<?> other = by == LoadUnit.USERS ? rate : users;
    if (section.unsaved(other).isPresent()) {
      section.refuse(
          other,
          by == LoadUnit.USERS
              ? "needs a run by rate; set `ramp.by: rate`, or give " + own.key()
              : "needs a run by users, and this one is by rate; give " + own.key());
    }
    return section.optional(own.as(type())).map(by::of);
  }
}
