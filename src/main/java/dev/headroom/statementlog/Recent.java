package dev.headroom.statementlog;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets what was used longest ago, to bound its size. Not thread-safe. */
public final class Recent {
  /** More sessions than a server has at once. */
  public static final int SESSIONS = 20_000;

  private Recent() {}

  public static <K, V> Map<K, V> map(int most) {
    return new LinkedHashMap<>(16, 0.75f, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > most;
      }
    };
  }
}
