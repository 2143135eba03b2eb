package dev.headroom.load;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.ProcessUsage;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import dev.headroom.workload.Reply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The seconds that are still open, and what has been filed under each. Not thread-safe. */
final class SecondRecorder {
  static final long SECOND = 1_000_000_000;

  private final int typeCount;
  private final List<Totals> open = new ArrayList<>();

  /** One for each open second that is over, the oldest first. */
  private final Deque<Duration> longestWaits = new ArrayDeque<>();

  private long firstOpen;

  SecondRecorder(int typeCount) {
    this.typeCount = typeCount;
  }

  /** When the oldest open second ends. */
  long oldestEnd() {
    return (firstOpen + 1) * SECOND;
  }

  /** Files it under the second it was due, unless that closed and counted it as unfinished. */
  void record(Request request, Reply reply, long now) {
    int type = request.submission().type();
    if (request.dueNanos() / SECOND >= firstOpen) {
      Totals totals = at(request.dueNanos());
      file(request, reply, now, totals.type(type));
      if (reply.node() != Reply.NO_NODE) {
        file(request, reply, now, totals.node(reply.node()));
      }
      totals.type(type).recordRemote(reply.remote());
      totals.lag().record(request.lagNanos() / 1000);
      totals.statements(type).record(reply.statements());
      Failure failure = reply.failure();
      if (failure != null) {
        totals.type(type).failures().record(failure, 1);
        if (reply.fatal()) {
          totals.recordFatal(failure.message());
        }
      }
    }
    Tally ended = at(Math.max(now, firstOpen * SECOND)).type(type);
    ended.recordEnding(reply.outcome(), reply.inDoubt());
    if (reply.outcome() == Outcome.COMMITTED) {
      ended.recordCommitMoment((int) (now % SECOND * Tally.MOMENTS / SECOND));
    }
  }

  private static void file(Request request, Reply reply, long now, Tally tally) {
    tally.record(
        reply.outcome(),
        micros(now - request.dueNanos()),
        request.lagNanos() / 1000,
        request.waitNanos() / 1000,
        reply.retries());
  }

  void record(ProcessUsage usage, long now) {
    at(Math.max(now, firstOpen * SECOND)).recordUsage(usage);
  }

  /** Notes, for the seconds that have ended since the last call, how old the oldest wait was. */
  void noteOldest(long oldestDue, long now) {
    for (long end = oldestEnd() + longestWaits.size() * SECOND; end <= now; end += SECOND) {
      longestWaits.add(Duration.ofNanos(oldestDue < end ? end - oldestDue : 0));
    }
  }

  SecondStats closeOldest() {
    Totals totals = at(firstOpen * SECOND);
    open.remove(0);
    return new SecondStats(
        firstOpen++, totals, requireNonNullElse(longestWaits.poll(), Duration.ZERO));
  }

  private Totals at(long nanos) {
    int index = (int) (nanos / SECOND - firstOpen);
    while (open.size() <= index) {
      open.add(new Totals(typeCount));
    }
    return open.get(index);
  }

  private static long micros(long nanos) {
    return (nanos + 500) / 1000;
  }
}
