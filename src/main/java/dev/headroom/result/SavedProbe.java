package dev.headroom.result;

import java.time.Instant;

/** What the {@code probe} command saves. */
public record SavedProbe(String name, String headroom, Instant started, Probe probe) {

  public SavedProbe named(String newName) {
    return new SavedProbe(newName, headroom, started, probe);
  }
}
