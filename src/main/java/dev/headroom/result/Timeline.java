package dev.headroom.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run's seconds from intervals.csv, merged into few enough points to draw. */
public record Timeline(int repeat, List<Point> points) {

  /**
   * Some consecutive seconds.
   *
   * @param load the highest that there was
   * @param timed how many response times there are in {@code totalMs}
   */
  public record Point(
      long second, int seconds, double load, long completions, long timed, double totalMs) {
    public double tps() {
      return (double) completions / seconds;
    }

    public @Nullable Double meanMs() {
      return timed == 0 ? null : totalMs / timed;
    }

    public Point plus(Point later) {
      return new Point(
          second,
          seconds + later.seconds,
          Math.max(load, later.load),
          completions + later.completions,
          timed + later.timed,
          totalMs + later.totalMs);
    }
  }
}
