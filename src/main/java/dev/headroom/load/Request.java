package dev.headroom.load;

import dev.headroom.workload.Submission;

/** One transaction from the moment that it fell due. */
final class Request {
  final User user;
  final long dueNanos;

  /** The time for which every connection was busy. */
  final long waitNanos;

  /** The time by which the generator was late though a connection was free. */
  final long lagNanos;

  private final Submission submission;

  Request(User user, Submission submission, long connectionFreeSince, long now) {
    this.user = user;
    this.dueNanos = user.dueNanos;
    this.waitNanos = Math.max(0, Math.min(connectionFreeSince, now) - dueNanos);
    this.lagNanos = now - dueNanos - waitNanos;
    this.submission = submission;
  }

  Submission submission() {
    return submission;
  }
}
