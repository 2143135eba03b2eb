package dev.headroom.result.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few minutes of the hold, at one load. Windows follow one another without a pause.
 *
 * @param step what was measured, as for any step
 * @param loads users or rates around the step's own, ascending
 */
public record HoldWindow(Step step, List<Double> loads, List<Slice> slices) {

  /**
   * Some consecutive seconds of a window.
   *
   * @param databaseMs the mean time in the database; null if nothing was timed
   * @param excess for each of the window's {@code loads}, how far over the limit these seconds
   *     would have been. It adds up over slices, and a sum of zero is at the limit. For the mean it
   *     is seconds of response beyond the limit; for a percentile, slow transactions beyond the
   *     allowed share. With several limits, the figures of each follow those of the one before
   */
  public record Slice(int seconds, @Nullable Double databaseMs, List<Double> excess) {}
}
