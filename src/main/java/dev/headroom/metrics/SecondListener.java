package dev.headroom.metrics;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Phase;
import dev.headroom.stats.Totals;
import java.util.List;

/** Hears each second of a run as it closes, with the agents' figures added up. */
public interface SecondListener extends AutoCloseable {
  SecondListener NONE = second -> {};

  /** {@code types} name the tallies of {@code totals}. {@code step} is 0 before the first. */
  record Second(
      String backend, int step, Phase phase, Load load, List<String> types, Totals totals) {}

  void closed(Second second);

  @Override
  default void close() {}
}
