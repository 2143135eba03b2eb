package dev.headroom.result;

import java.time.Instant;

/** What the {@code probe} command saves. */
public record SavedProbe(int format, String name, String headroom, Instant started, Probe probe) {

  public SavedProbe named(String newName) {
    return new SavedProbe(format, newName, headroom, started, probe);
  }
}
