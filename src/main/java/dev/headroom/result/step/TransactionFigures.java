package dev.headroom.result.step;

import dev.headroom.stats.Failure;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementTallies;
import dev.headroom.stats.Tally;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One type's share of a {@link Step}.
 *
 * @param error the error that best explains its failures
 * @param empty the commits that found or changed no row; null if its rows are not counted
 * @param statements of custom SQL. In TPC-C, Delivery as a whole is one, whose rows are orders
 * @param commit the commit that Headroom sends after the statements; null if it sends none
 */
public record TransactionFigures(
    double tps,
    Counts counts,
    @Nullable Times responseMs,
    @Nullable Failure error,
    @Nullable Long empty,
    @Nullable List<StatementFigures> statements,
    @Nullable StatementFigures commit) {

  public static TransactionFigures of(Tally tally, StatementTallies tallies, double seconds) {
    List<StatementFigures> all = tallies.sums().stream().map(StatementFigures::of).toList();
    List<StatementFigures> statements =
        all.stream().filter(each -> each.number() != StatementId.COMMIT.number()).toList();
    return new TransactionFigures(
        Rounding.fine(tally.completions() / seconds),
        Counts.of(tally),
        Times.of(tally.response()),
        tally.failures().main().orElse(null),
        tallies.empty() > 0 || statements.stream().anyMatch(each -> each.rows() != null)
            ? tallies.empty()
            : null,
        statements.isEmpty() ? null : statements,
        all.size() > statements.size() ? all.get(0) : null);
  }

  /** The statements, and then the commit. */
  public Stream<StatementFigures> parts() {
    return Stream.concat(
        Stream.ofNullable(statements).flatMap(List::stream), Stream.ofNullable(commit));
  }
}
