package dev.headroom.result;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A result as its folder holds it.
 *
 * @param label tells it from others that are shown beside it
 * @param timelines by backend
 */
public record Saved(String label, Result result, Map<String, List<Timeline>> timelines) {
  /** For text, which draws no timeline. */
  public static Saved of(Result result) {
    return new Saved(result.name(), result, Map.of());
  }

  public static Saved read(Path directory, String label) {
    Result result = ResultFolder.read(directory);
    try {
      return new Saved(
          label,
          result,
          Timeline.read(
              directory.resolve(IntervalLog.CSV_FILE),
              result.backends().stream().map(BackendResult::name).toList()));
    } catch (IOException | IllegalArgumentException e) {
      // The report says that the timeline is missing.
      return new Saved(label, result, Map.of());
    }
  }
}
