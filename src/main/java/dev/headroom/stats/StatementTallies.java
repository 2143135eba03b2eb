package dev.headroom.stats;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each statement of one type of transaction did over some seconds. Not thread-safe. */
public final class StatementTallies {
  /** {@code rows} is null while none have been counted. */
  public record Sums(StatementId statement, long failed, @Nullable Long rows, Timings response) {}

  private static final class Counts {
    final StatementId statement;
    final Timings response = new Timings();
    long failed;
    long rows;
    boolean counted;

    Counts(StatementId statement) {
      this.statement = statement;
    }
  }

  private final List<@Nullable Counts> byNumber = new ArrayList<>();
  private long empty;

  public void record(StatementLog log) {
    for (StatementLog.Call call : log.calls()) {
      Counts counts = of(call.statement());
      counts.response.record((call.nanos() + 500) / 1000);
      counts.failed += call.rows() == StatementLog.FAILED ? 1 : 0;
      counts.rows += Math.max(0, call.rows());
      counts.counted |= call.rows() >= 0;
    }
    empty += log.empty() ? 1 : 0;
  }

  public void add(List<Sums> more, long moreEmpty) {
    for (Sums sums : more) {
      Counts counts = of(sums.statement());
      counts.response.add(sums.response());
      counts.failed += sums.failed();
      counts.rows += requireNonNullElse(sums.rows(), 0L);
      counts.counted |= sums.rows() != null;
    }
    empty += moreEmpty;
  }

  private Counts of(StatementId statement) {
    while (byNumber.size() <= statement.number()) {
      byNumber.add(null);
    }
    Counts counts = byNumber.get(statement.number());
    if (counts == null) {
      counts = new Counts(statement);
      byNumber.set(statement.number(), counts);
    }
    return counts;
  }

  /** The sums of the statements that were called, in their order. */
  public List<Sums> sums() {
    List<Sums> all = new ArrayList<>();
    for (Counts counts : byNumber) {
      if (counts != null) {
        all.add(
            new Sums(
                counts.statement,
                counts.failed,
                counts.counted ? counts.rows : null,
                counts.response));
      }
    }
    return all;
  }

  /** The commits in which no statement found or changed a row. */
  public long empty() {
    return empty;
  }
}
