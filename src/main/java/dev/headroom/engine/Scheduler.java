package dev.headroom.engine;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.stats.Interval;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import dev.headroom.stats.Vitals;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The rules of a run: who goes next, and where their time is filed. It owns no thread and no clock,
 * so the same code runs in real and in simulated time. Times are nanoseconds since the start. Not
 * thread-safe.
 */
public final class Scheduler {
  /** How long past the time-out a second stays open, so that time-outs arrive as such. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final Reply NO_CONNECTION =
      Reply.of(Outcome.TIMED_OUT, "timed out waiting for a connection");
  private static final Reply NO_ANSWER =
      Reply.of(Outcome.UNFINISHED, "still unanswered when it had to be counted");
  private static final Reply ABANDONED =
      new Reply(Outcome.UNFINISHED, 0, NO_ANSWER.error(), true, Share.NONE);

  private final Crowd crowd;
  private final Logbook logbook;
  private final long timeoutNanos;

  /** When each idle connection became so, the earliest first. */
  private final Deque<Long> freeSince;

  private final Set<Turn> inFlight = Collections.newSetFromMap(new IdentityHashMap<>());

  public Scheduler(Mix mix, long seed, Seats seats, Duration timeout) {
    crowd = new Crowd(mix, seed, seats);
    logbook = new Logbook(mix.types().size());
    timeoutNanos = timeout.toNanos();
    freeSince = new ArrayDeque<>(Collections.nCopies(seats.count(), 0L));
  }

  /** See {@link Agent#setUsers}. */
  long setUsers(int users, long now) {
    crowd.resize(users, now);
    return now / Logbook.SECOND + 1;
  }

  /** When the next user is due; {@link Long#MAX_VALUE} if none is queued. */
  long nextDue() {
    return crowd.nextDue();
  }

  /** Gives the next user, who must be due, a connection, of which one must be free. */
  Turn begin(long now) {
    Turn turn = new Turn(crowd.take(), crowd.size(), freeSince.remove(), now);
    inFlight.add(turn);
    return turn;
  }

  void end(Turn turn, Reply reply, long now) {
    inFlight.remove(turn);
    freeSince.add(now);
    logbook.record(turn, reply, now);
    crowd.release(turn.user, now);
  }

  /**
   * Times out those who have waited too long for a connection, and gives the seconds that close.
   */
  List<Interval> tick(long now, Vitals sinceLastTick) {
    logbook.record(sinceLastTick, now);
    while (crowd.nextDue() <= now - timeoutNanos) {
      dismissNext(NO_CONNECTION, now);
    }
    long oldestDue = crowd.nextDue();
    for (Turn turn : inFlight) {
      oldestDue = Math.min(oldestDue, turn.dueNanos);
    }
    logbook.noteOldest(oldestDue, now);
    return closeUpTo(Math.max(Math.min(oldestDue, now), now - timeoutNanos - GRACE.toNanos()), now);
  }

  /** Ends the run. Whatever is still waiting is counted at its age. */
  List<Interval> finish(long now) {
    crowd.resize(0, now);
    while (crowd.nextDue() <= now) {
      dismissNext(NO_ANSWER, now);
    }
    inFlight.forEach(turn -> logbook.record(turn, ABANDONED, now));
    inFlight.clear();
    return closeUpTo(now + Logbook.SECOND, now);
  }

  private void dismissNext(Reply reply, long now) {
    Turn turn =
        new Turn(crowd.take(), crowd.size(), requireNonNullElse(freeSince.peek(), now), now);
    logbook.record(turn, reply, now);
    crowd.release(turn.user, now);
  }

  private List<Interval> closeUpTo(long time, long now) {
    List<Interval> closed = new ArrayList<>();
    while (logbook.oldestEnd() <= time) {
      for (Turn turn : inFlight) {
        if (turn.dueNanos < logbook.oldestEnd()) {
          logbook.record(turn, NO_ANSWER, now);
        }
      }
      closed.add(logbook.closeOldest());
    }
    return closed;
  }
}
