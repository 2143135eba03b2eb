package dev.headroom.result;

import dev.headroom.stats.Tally;

/**
 * The commits that users were told of, against what the database holds afterwards.
 *
 * @param transaction the type that is counted
 * @param inDoubt the commits that were sent with no answer on record, each of which may or may not
 *     be there
 * @param lost at least this many acknowledged commits are missing
 * @param unexplained at least this many were made by something else
 */
public record Ledger(
    String transaction, long acknowledged, long inDoubt, long found, long lost, long unexplained) {

  /**
   * A ledger that has yet to be held against the database. It is saved with every step, so that a
   * loss still comes to light if the run is cut short and resumed.
   *
   * @param baseline what the database held at the start
   */
  public record Open(String transaction, long baseline, long acknowledged, long inDoubt) {
    public Open with(Tally soFar) {
      return new Open(transaction, baseline, soFar.acknowledged(), soFar.inDoubt());
    }

    public Ledger close(long held) {
      long found = held - baseline;
      long lost = Math.max(0, acknowledged - found);
      long unexplained = Math.max(0, found - acknowledged - inDoubt);
      return new Ledger(transaction, acknowledged, inDoubt, found, lost, unexplained);
    }

    /** After an interruption or a lost agent, what was never recorded is in doubt too. */
    public Ledger closeLate(long held) {
      long unrecorded = Math.max(inDoubt, held - baseline - acknowledged);
      return new Open(transaction, baseline, acknowledged, unrecorded).close(held);
    }
  }

  /** Losses are added as they stand, so that one part's doubts cannot cover another's. */
  Ledger plus(Ledger other) {
    return new Ledger(
        transaction,
        acknowledged + other.acknowledged,
        inDoubt + other.inDoubt,
        found + other.found,
        lost + other.lost,
        unexplained + other.unexplained);
  }

  public boolean balances() {
    return lost == 0 && unexplained == 0;
  }

  /** If every commit in doubt was made, and took the place of a lost one. */
  public long lostAtMost() {
    return Math.max(lost, acknowledged + inDoubt - found);
  }
}
