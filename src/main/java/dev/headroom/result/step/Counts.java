package dev.headroom.result.step;

import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import dev.headroom.stats.Tally;

/**
 * How the transactions that were due in some seconds ended.
 *
 * @param rolledBack on purpose, which is a success
 * @param retries the attempts after a transaction's first
 */
public record Counts(long committed, long rolledBack, long failed, long unfinished, long retries) {
  public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

  public static Counts of(Tally tally) {
    return new Counts(
        tally.count(Outcome.COMMITTED),
        tally.count(Outcome.ROLLED_BACK),
        tally.failed(),
        tally.count(Outcome.UNFINISHED),
        tally.retries());
  }

  public Counts plus(Counts other) {
    return new Counts(
        committed + other.committed,
        rolledBack + other.rolledBack,
        failed + other.failed,
        unfinished + other.unfinished,
        retries + other.retries);
  }

  public long successes() {
    return committed + rolledBack;
  }

  public long started() {
    return successes() + failed + unfinished;
  }

  /** The transactions that failed or were unfinished, of all that were due. */
  public Share failures() {
    return new Share(failed + unfinished, started());
  }
}
