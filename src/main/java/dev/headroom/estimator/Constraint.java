package dev.headroom.estimator;

import com.google.common.collect.RangeSet;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.stats.MeasuredSecond;

/**
 * Something that the load must not break. Each second has an amount of it, and an allowance. The
 * constraint is met if the amounts add up to no more than the allowances.
 */
public sealed interface Constraint {
  /** The amount, if each transaction had waited so many seconds longer for a connection. */
  double amount(MeasuredSecond second, double longer);

  double allowed(MeasuredSecond second);

  /**
   * For a mean, the amount is seconds of response. For a percentile, it is the transactions that
   * were slower than the limit.
   *
   * @param index the limit's place among the run's
   */
  record Response(int index, Limit limit) implements Constraint {
    @Override
    public double amount(MeasuredSecond second, double longer) {
      MeasuredSecond.Responses times = second.limits().get(index);
      return limit.metric() == Metric.MEAN
          ? Math.max(0, times.sum() + times.count() * longer)
          : times.tail().countOver(limit.limitMs() / 1e3 - longer);
    }

    @Override
    public double allowed(MeasuredSecond second) {
      return second.limits().get(index).count()
          * (limit.metric() == Metric.MEAN
              ? limit.limitMs() / 1e3
              : 1 - limit.metric().percentile().orElseThrow() / 100);
    }
  }

  /**
   * The failures of one type, or of {@link #ALL}.
   *
   * @param since the first second that counts
   */
  record Errors(int type, double most, long since) implements Constraint {
    public static final int ALL = -1;

    /** Who timed out in a long queue would have been served in one that is seconds shorter. */
    @Override
    public double amount(MeasuredSecond second, double longer) {
      return second.number() < since
          ? 0
          : MeasuredSecond.count(second.errors(), type)
              + (longer > -1 ? MeasuredSecond.count(second.overdue(), type) : 0);
    }

    /** Even {@code max-errors: 0%} must allow something, or no amount could be set against it. */
    @Override
    public double allowed(MeasuredSecond second) {
      return Math.max(most, Float.MIN_NORMAL) * started(second);
    }

    double started(MeasuredSecond second) {
      return second.number() < since ? 0 : MeasuredSecond.count(second.started(), type);
    }
  }

  /** The seconds in which a replica was too far behind, or kept falling behind. */
  record Lag(RangeSet<Long> behind) implements Constraint {
    /** A whole window counts for one moment of lag, so no hold could show a smaller share. */
    private static final double MOST = 0.05;

    @Override
    public double amount(MeasuredSecond second, double longer) {
      return behind.contains(second.number()) ? 1 : 0;
    }

    @Override
    public double allowed(MeasuredSecond second) {
      return MOST;
    }
  }
}
