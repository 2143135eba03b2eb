package dev.headroom.analysis;

import dev.headroom.result.Finding;
import dev.headroom.text.Figures;
import java.util.List;

/** What {@link TransactionRules} finds about one type of transaction. */
public sealed interface TransactionFinding extends Finding {
  /** {@code statements} are counted from 1; empty if it is true of the whole transaction. */
  @Kind(code = "no-rows", severity = Severity.GRAVE)
  record NoRows(String transaction, List<Integer> statements) implements TransactionFinding {
    @Override
    public String message() {
      return (statements.isEmpty()
              ? "no statement of " + transaction + " found or changed a row"
              : "%s %s of %s never found or changed a row"
                  .formatted(
                      statements.size() == 1 ? "statement" : "statements",
                      Figures.counts(statements),
                      transaction))
          + ", so the work is lighter than it seems; check that the parameters match the data";
    }
  }

  @Kind(code = "empty-transactions", severity = Severity.CAUTION)
  record Empty(String transaction, long empty, long committed) implements TransactionFinding {
    @Override
    public String message() {
      return "%s of %s %s transactions found no row to work on, which makes them faster; if that is not intended, check the parameters and the mix"
          .formatted(Figures.count(empty), Figures.count(committed), transaction);
    }
  }

  /** {@code medianMs} is the lowest of any load that passed. */
  @Kind(code = "slow-transaction", severity = Severity.GRAVE)
  record Slow(String transaction, double medianMs) implements TransactionFinding {
    @Override
    public String message() {
      return "%s was over the limit at every load that passed, with a median of %s at best, and faster types hide that; speed it up, or give it its own limit in cutoff.limits"
          .formatted(transaction, Figures.millis(medianMs));
    }
  }
}
