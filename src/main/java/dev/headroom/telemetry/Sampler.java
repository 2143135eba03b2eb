package dev.headroom.telemetry;

import dev.headroom.jvm.Threads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Reads a source on a thread of its own, and keeps the recent readings. Thread-safe. */
final class Sampler implements AutoCloseable {
  private final Deque<ReadingWindow.Timed> readings = new ArrayDeque<>();
  private final Thread thread;
  private volatile boolean closed;

  Sampler(ReadingSource source, Duration beat, Duration memory) {
    thread = Threads.start("telemetry", () -> record(source, beat.toNanos(), memory.toNanos()));
  }

  /** The times are {@link System#nanoTime}'s. */
  synchronized ReadingWindow between(long from, long to) {
    return new ReadingWindow(
        readings.stream().filter(timed -> timed.nanos() >= from && timed.nanos() <= to).toList(),
        to - from);
  }

  synchronized Optional<Reading> latest() {
    return Optional.ofNullable(readings.peekLast()).map(ReadingWindow.Timed::reading);
  }

  private void record(ReadingSource source, long beat, long memory) {
    try (source) {
      while (!closed) {
        keep(source.read(), memory);
        // A steady beat could always see the same phase of a throttle or a flush.
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(beat / 2, beat * 3 / 2));
      }
    }
  }

  private synchronized void keep(Reading reading, long memory) {
    long now = System.nanoTime();
    readings.add(new ReadingWindow.Timed(now, reading));
    while (now - readings.element().nanos() > memory) {
      readings.remove();
    }
  }

  /** Does not wait, as the thread may be stuck on a frozen server. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
  }
}
