package dev.headroom.stats;

/** How a transaction ended. Every one that was due ends in exactly one of these ways. */
public enum Outcome {
  COMMITTED,
  /** Rolled back because the workload says so, which is a success. */
  ROLLED_BACK,
  /** Ended in an error. It has no response time: a failure is not a fast answer. */
  FAILED,
  /** A failure that counts in the response times at its full length. */
  TIMED_OUT,
  /** Unanswered when its second closed. Its wait so far counts as its response time. */
  UNFINISHED;

  public boolean succeeded() {
    return this == COMMITTED || this == ROLLED_BACK;
  }
}
