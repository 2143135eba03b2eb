package dev.headroom.stats;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each statement of one type of transaction did over some seconds. Not thread-safe. */
public final class StatementTallies {
  /** {@code rows} is null while none have been counted. */
  public record Sums(StatementId statement, long failed, @Nullable Long rows, Timings response) {
    private Sums plus(long moreFailed, @Nullable Long moreRows) {
      Long all = moreRows == null ? rows : Long.valueOf(requireNonNullElse(rows, 0L) + moreRows);
      return new Sums(statement, failed + moreFailed, all, response);
    }
  }

  private final SortedMap<Integer, Sums> byNumber = new TreeMap<>();
  private long empty;

  public void record(StatementLog log) {
    for (StatementLog.Call call : log.calls()) {
      long failed = call.rows() == StatementLog.FAILED ? 1 : 0;
      Sums sums = count(call.statement(), failed, call.rows() < 0 ? null : call.rows());
      sums.response.record((call.nanos() + 500) / 1000);
    }
    empty += log.empty() ? 1 : 0;
  }

  void add(StatementTallies other) {
    for (Sums more : other.sums()) {
      count(more.statement, more.failed, more.rows).response.add(more.response);
    }
    empty += other.empty;
  }

  private Sums count(StatementId statement, long failed, @Nullable Long rows) {
    return byNumber.compute(
        statement.number(),
        (number, before) ->
            before == null
                ? new Sums(statement, failed, rows, new Timings())
                : before.plus(failed, rows));
  }

  /** The sums of the statements that were called, in their order. */
  public Collection<Sums> sums() {
    return byNumber.values();
  }

  /** The commits in which no statement found or changed a row. */
  public long empty() {
    return empty;
  }
}
