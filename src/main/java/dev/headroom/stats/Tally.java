package dev.headroom.stats;

import java.util.Arrays;

/**
 * What one type of transaction did over some seconds. Outcomes and times belong to the second in
 * which a transaction was due, completions to the second in which it ended. Not thread-safe.
 */
@SuppressWarnings("EnumOrdinal") // An index into an array that never leaves this class.
public final class Tally {
  /** A second has so many parts in {@link #commitMoments}. */
  public static final int MOMENTS = 50;

  private final long[] outcomes = new long[Outcome.values().length];
  private final Timings response = new Timings();
  private final Failures failures = new Failures();
  private long lagMicros;
  private long waitMicros;
  private long retries;
  private long completions;
  private long acknowledged;
  private long inDoubt;
  private long commitMoments;
  private Share remote = Share.NONE;

  /** Files a transaction that was due here; what is neither lag nor wait is database time. */
  public void record(
      Outcome outcome, long responseMicros, long lagMicros, long waitMicros, int retries) {
    outcomes[outcome.ordinal()]++;
    this.retries += retries;
    if (outcome != Outcome.FAILED) {
      response.record(responseMicros);
      this.lagMicros += lagMicros;
      this.waitMicros += waitMicros;
    }
  }

  /** Files how many parts of a transaction that was due here were remote. */
  public void recordRemote(Share more) {
    remote = remote.plus(more);
  }

  /** Files a transaction that ended here. */
  public void recordEnding(Outcome outcome, boolean doubtful) {
    completions += outcome.succeeded() ? 1 : 0;
    acknowledged += outcome == Outcome.COMMITTED ? 1 : 0;
    inDoubt += doubtful ? 1 : 0;
  }

  /** Notes a commit in one of the parts of this second. */
  public void recordCommitMoment(int moment) {
    commitMoments |= 1L << moment;
  }

  /** Files outcomes that were read back from a saved run. */
  public void addOutcomes(Outcome outcome, long count) {
    outcomes[outcome.ordinal()] += count;
  }

  /** Files the parts of saved response times, and the successes that ended here. */
  public void addParts(long moreLagMicros, long moreWaitMicros, long moreCompletions) {
    lagMicros += moreLagMicros;
    waitMicros += moreWaitMicros;
    completions += moreCompletions;
  }

  public void add(Tally other) {
    Arrays.setAll(outcomes, outcome -> outcomes[outcome] + other.outcomes[outcome]);
    response.add(other.response);
    failures.add(other.failures);
    addParts(other.lagMicros, other.waitMicros, other.completions);
    retries += other.retries;
    acknowledged += other.acknowledged;
    inDoubt += other.inDoubt;
    commitMoments |= other.commitMoments;
    recordRemote(other.remote);
  }

  public long count(Outcome outcome) {
    return outcomes[outcome.ordinal()];
  }

  public long started() {
    return Arrays.stream(outcomes).sum();
  }

  /** Errors and time-outs. */
  public long failed() {
    return count(Outcome.FAILED) + count(Outcome.TIMED_OUT);
  }

  /** Everything that was due and did not succeed. */
  public long unsuccessful() {
    return failed() + count(Outcome.UNFINISHED);
  }

  public Timings response() {
    return response;
  }

  public long lagMicros() {
    return lagMicros;
  }

  public long waitMicros() {
    return waitMicros;
  }

  public long databaseMicros() {
    return response.sumMicros() - lagMicros - waitMicros;
  }

  /** Not a number while nothing was timed. */
  public double meanDatabaseMs() {
    return databaseMicros() / 1e3 / response.count();
  }

  public long retries() {
    return retries;
  }

  /** Successes that ended here. */
  public long completions() {
    return completions;
  }

  /** Commits that ended here, even if they were counted as unfinished where they were due. */
  public long acknowledged() {
    return acknowledged;
  }

  /** Transactions that ended here with no word of whether they had committed. */
  public long inDoubt() {
    return inDoubt;
  }

  /**
   * A bit for each part of a second in which a commit ended. It means nothing over several seconds.
   */
  public long commitMoments() {
    return commitMoments;
  }

  public Share remote() {
    return remote;
  }

  public Failures failures() {
    return failures;
  }

  /** The transactions that did not succeed, of all that were due. */
  public Share failureShare() {
    return new Share(unsuccessful(), started());
  }
}
