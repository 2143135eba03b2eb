package dev.headroom.stats;

import com.google.common.primitives.ImmutableIntArray;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * What a search keeps of one second. All of it can be read back from the logs of a run. Times are
 * sums in seconds, over the transactions that were due in it.
 *
 * @param number as in intervals.csv
 * @param completions the successes that ended in it
 * @param timed the transactions that have a response time
 * @param waited for a free connection
 * @param worked with a connection that was theirs
 * @param limits for each limit, the transactions that it applies to
 * @param started by type
 * @param errors by type; empty if nothing failed
 * @param overdue by type, the transactions that timed out or were never answered; empty for none
 */
public record MeasuredSecond(
    long number,
    double load,
    long completions,
    long timed,
    double waited,
    double worked,
    List<Responses> limits,
    ImmutableIntArray started,
    ImmutableIntArray errors,
    ImmutableIntArray overdue) {
  /** The tail is empty for a limit on the mean. */
  public record Responses(long count, double sum, Tail tail) {}

  /** {@code types} are the workload's names, in the order of the totals. */
  public static MeasuredSecond of(
      long number, double load, Totals totals, List<String> types, List<Limit> limits) {
    double waited = sum(totals, Tally::waitMicros) / 1e6;
    return new MeasuredSecond(
        number,
        load,
        sum(totals, Tally::completions),
        sum(totals, type -> type.response().count()),
        waited,
        sum(totals, type -> type.response().sumMicros()) / 1e6 - waited,
        limits.stream().map(limit -> responses(totals, types, limit)).toList(),
        byType(totals, Tally::started),
        byType(totals, type -> type.count(Outcome.FAILED)),
        byType(totals, type -> type.unsuccessful() - type.count(Outcome.FAILED)));
  }

  /** A mean needs no histogram, and those are dear to add up. */
  private static Responses responses(Totals totals, List<String> types, Limit limit) {
    long count = 0;
    long micros = 0;
    for (int type = 0; type < types.size(); type++) {
      Timings times = totals.type(type).response();
      count += limit.covers(types.get(type)) ? times.count() : 0;
      micros += limit.covers(types.get(type)) ? times.sumMicros() : 0;
    }
    return new Responses(
        count,
        micros / 1e6,
        limit.metric() == Metric.MEAN
            ? Tail.NONE
            : Tail.of(totals.judged(limit, types).response()));
  }

  private static long sum(Totals totals, ToLongFunction<Tally> figure) {
    return totals.types().stream().mapToLong(figure).sum();
  }

  private static ImmutableIntArray byType(Totals totals, ToLongFunction<Tally> count) {
    return sum(totals, count) == 0
        ? ImmutableIntArray.of()
        : ImmutableIntArray.copyOf(
            totals.types().stream().mapToInt(type -> (int) count.applyAsLong(type)));
  }

  /** One type's count, or with a negative type the sum of all. */
  public static int count(ImmutableIntArray byType, int type) {
    int count = 0;
    for (int each = 0; each < byType.length(); each++) {
      count += type < 0 || type == each ? byType.get(each) : 0;
    }
    return count;
  }

  public Share errorShare() {
    return new Share(count(errors, -1), count(started, -1));
  }

  /** Zero if nothing was timed. */
  public double meanWait() {
    return waited / Math.max(1, timed);
  }

  /** Whether the pool was full throughout: a transaction waited, on average, until its end. */
  public boolean isSaturated() {
    return meanWait() >= 0.5;
  }

  public double meanResponse() {
    return (waited + worked) / Math.max(1, timed);
  }
}
