package dev.headroom.remote;

import com.google.common.collect.EvictingQueue;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.function.LongSupplier;

/**
 * The console's monotonic clock, as an agent keeps it from the times on the console's messages. It
 * is behind by the least delay of the network. It never jumps once it runs, since response times
 * are read from it; it makes up for drift by running a thousandth fast or slow. Thread-safe.
 */
final class ConsoleClock {
  private static final int MESSAGES_REMEMBERED = 60;
  private static final double SLEW = 1e-3;
  private static final long CLOSE_ENOUGH = Duration.ofMillis(2).toNanos();

  private record Course(long own, long console, double slew) {
    long at(long ownNow) {
      return console + (ownNow - own) + (long) ((ownNow - own) * slew);
    }
  }

  private final LongSupplier own;
  private final Collection<Long> offsets = EvictingQueue.create(MESSAGES_REMEMBERED);
  private volatile Course course = new Course(0, 0, 0);

  ConsoleClock(LongSupplier own) {
    this.own = own;
  }

  synchronized void heard(long sentNanos) {
    long now = own.getAsLong();
    offsets.add(sentNanos - now);
    long shown = course.at(now);
    long behind = estimate(now) - shown;
    course =
        new Course(
            now, shown, Math.abs(behind) < CLOSE_ENOUGH ? 0 : Math.signum((double) behind) * SLEW);
  }

  /** Jumps to the best estimate, for when nothing is being timed. */
  synchronized void set() {
    long now = own.getAsLong();
    course = new Course(now, estimate(now), 0);
  }

  long now() {
    Course current = course;
    return current.at(own.getAsLong());
  }

  /** The message that was delayed least shows the largest offset. */
  private long estimate(long now) {
    return now + Collections.max(offsets);
  }
}
