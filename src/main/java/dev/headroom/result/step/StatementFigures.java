package dev.headroom.result.step;

import dev.headroom.stats.StatementTallies;
import org.jspecify.annotations.Nullable;

/**
 * One statement's share of a type of transaction. An attempt that was retried or timed out counts
 * too, as it does in the transaction's time.
 *
 * @param number its place in the transaction, from 1
 * @param failed the calls that met a conflict or the time-out
 * @param rows found or changed by all calls; null if the server does not tell
 */
public record StatementFigures(
    int number,
    @Nullable String name,
    long calls,
    @Nullable Long failed,
    @Nullable Long rows,
    @Nullable Times responseMs) {
  static StatementFigures of(StatementTallies.Sums sums) {
    return new StatementFigures(
        sums.statement().number(),
        sums.statement().name(),
        sums.response().count(),
        sums.failed(),
        sums.rows(),
        Times.of(sums.response()));
  }
}
