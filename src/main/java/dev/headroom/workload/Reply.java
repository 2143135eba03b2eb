package dev.headroom.workload;

import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import dev.headroom.stats.StatementLog;
import org.jspecify.annotations.Nullable;

/**
 * How a submission ended.
 *
 * @param failure null if it succeeded
 * @param inDoubt whether it may have committed although no answer said so
 * @param remote how many of its parts reached beyond the user's own data
 * @param fatal whether the error shows that the workload itself is broken, so that no run can go on
 * @param node 0 for the primary, or the number of a replica
 */
public record Reply(
    Outcome outcome,
    int retries,
    @Nullable Failure failure,
    boolean inDoubt,
    Share remote,
    StatementLog statements,
    boolean fatal,
    int node) {
  /** The node of a backend that has only one. */
  public static final int NO_NODE = -1;

  public Reply(
      Outcome outcome, int retries, @Nullable Failure failure, boolean inDoubt, Share remote) {
    this(outcome, retries, failure, inDoubt, remote, StatementLog.NONE, false, NO_NODE);
  }

  /** A reply that came at its first attempt, and is in no doubt. */
  public static Reply of(Outcome outcome, @Nullable Failure failure) {
    return new Reply(outcome, 0, failure, false, Share.NONE);
  }

  public Reply from(int server) {
    return new Reply(outcome, retries, failure, inDoubt, remote, statements, fatal, server);
  }
}
