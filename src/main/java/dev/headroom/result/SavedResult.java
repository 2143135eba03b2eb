package dev.headroom.result;

import java.util.List;
import java.util.Map;

/**
 * A result as its folder holds it.
 *
 * @param label tells it from others that are shown beside it
 * @param timelines by backend
 */
public record SavedResult(String label, Result result, Map<String, List<Timeline>> timelines) {
  /** For text, which draws no timeline. */
  public static SavedResult of(Result result) {
    return new SavedResult(result.name(), result, Map.of());
  }
}
