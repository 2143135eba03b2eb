package dev.headroom.telemetry;

import java.util.List;
import java.util.Map;

/**
 * One look at a {@link ReadingSource}. What could not be seen is absent, and a note says why.
 *
 * @param counters totals that only ever rise
 * @param gauges values of the moment
 */
public record Reading(
    Map<String, Double> counters, Map<String, Double> gauges, List<String> notes) {
  public static Reading failed(String note) {
    return new Reading(Map.of(), Map.of(), List.of(note));
  }
}
