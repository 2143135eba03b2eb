package dev.headroom.workload;

import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import org.jspecify.annotations.Nullable;

/**
 * How a submission ended.
 *
 * @param error null unless it failed
 * @param inDoubt whether it may have committed although no answer said so
 * @param remote how many of its parts reached beyond the user's own data
 * @param fatal whether the error shows that the workload itself is broken, so that no run can go on
 */
public record Reply(
    Outcome outcome,
    int retries,
    @Nullable String error,
    boolean inDoubt,
    Share remote,
    boolean fatal) {
  public Reply(
      Outcome outcome, int retries, @Nullable String error, boolean inDoubt, Share remote) {
    this(outcome, retries, error, inDoubt, remote, false);
  }

  /** One that ended at its first attempt, and is in no doubt. */
  public static Reply of(Outcome outcome, @Nullable String error) {
    return new Reply(outcome, 0, error, false, Share.NONE);
  }
}
