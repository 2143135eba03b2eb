package dev.headroom.result;

import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.RowCounts;
import dev.headroom.stats.Share;
import dev.headroom.stats.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One type's share of a {@link Step}.
 *
 * @param error the one that best explains its failures
 * @param empty the commits that found or changed no row; null if its rows are not counted
 * @param statements null likewise
 */
public record TransactionFigures(
    double tps,
    long committed,
    long rolledBack,
    long failed,
    long unfinished,
    long retries,
    @Nullable Times responseMs,
    @Nullable Failure error,
    @Nullable Long empty,
    @Nullable List<RowCounts.Statement> statements) {

  public static TransactionFigures of(Tally tally, double seconds) {
    List<RowCounts.Statement> statements = tally.rows().statements();
    return new TransactionFigures(
        Rounding.fine(tally.completions() / seconds),
        tally.count(Outcome.COMMITTED),
        tally.count(Outcome.ROLLED_BACK),
        tally.failed(),
        tally.count(Outcome.UNFINISHED),
        tally.retries(),
        Times.of(tally.response()),
        tally.failures().main().orElse(null),
        statements.isEmpty() ? null : tally.rows().empty(),
        statements.isEmpty() ? null : statements);
  }

  public long successes() {
    return committed + rolledBack;
  }

  /** Those that failed or were unfinished, of all that were due. */
  public Share failures() {
    return new Share(failed + unfinished, failed + unfinished + successes());
  }
}
