package dev.headroom.estimator;

import com.google.common.collect.RangeSet;
import com.google.common.primitives.ImmutableIntArray;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.stats.MeasuredSecond;
import java.util.List;

/**
 * Something that the load must not break. Each second has an amount of it, and an allowance. The
 * constraint is met if the amounts add up to no more than the allowances.
 */
public sealed interface Constraint {
  /** The amounts of some seconds. They are asked for many times, so it holds them in arrays. */
  interface Amounts {
    /** That of one second, if each transaction had waited so much longer for a connection. */
    double at(int second, double longer);
  }

  Amounts amounts(List<MeasuredSecond> seconds);

  double allowed(MeasuredSecond second);

  /**
   * For a mean, the amount is seconds of response. For a percentile, it is the transactions that
   * were slower than the limit.
   *
   * @param index the limit's place among the run's
   */
  record Response(int index, Limit limit) implements Constraint {
    @Override
    public Amounts amounts(List<MeasuredSecond> seconds) {
      List<MeasuredSecond.Responses> times =
          seconds.stream().map(second -> second.limits().get(index)).toList();
      if (limit.metric() == Metric.MEAN) {
        double[] sums = times.stream().mapToDouble(MeasuredSecond.Responses::sum).toArray();
        double[] counts = times.stream().mapToDouble(MeasuredSecond.Responses::count).toArray();
        return (t, longer) -> Math.max(0, sums[t] + counts[t] * longer);
      }
      double most = limit.limitMs() / 1e3;
      double[] slowest = times.stream().mapToDouble(each -> each.tail().slowest()).toArray();
      return (t, longer) ->
          slowest[t] > most - longer ? times.get(t).tail().countOver(most - longer) : 0;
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
    public Amounts amounts(List<MeasuredSecond> seconds) {
      double[] errors = seconds.stream().mapToDouble(each -> count(each, each.errors())).toArray();
      double[] overdue =
          seconds.stream().mapToDouble(each -> count(each, each.overdue())).toArray();
      return (t, longer) -> errors[t] + (longer > -1 ? overdue[t] : 0);
    }

    /** Even {@code max-errors: 0%} must allow something, or no amount could be set against it. */
    @Override
    public double allowed(MeasuredSecond second) {
      return Math.max(most, Float.MIN_NORMAL) * started(second);
    }

    double started(MeasuredSecond second) {
      return count(second, second.started());
    }

    private double count(MeasuredSecond second, ImmutableIntArray byType) {
      return second.number() < since ? 0 : MeasuredSecond.count(byType, type);
    }
  }

  /** The seconds in which a replica was too far behind, or kept falling behind. */
  record Lag(RangeSet<Long> behind) implements Constraint {
    /** A whole window counts for one moment of lag, so no hold could show a smaller share. */
    private static final double MOST = 0.05;

    @Override
    public Amounts amounts(List<MeasuredSecond> seconds) {
      double[] each =
          seconds.stream()
              .mapToDouble(second -> behind.contains(second.number()) ? 1 : 0)
              .toArray();
      return (t, longer) -> each[t];
    }

    @Override
    public double allowed(MeasuredSecond second) {
      return MOST;
    }
  }
}
