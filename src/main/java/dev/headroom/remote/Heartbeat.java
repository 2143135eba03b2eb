package dev.headroom.remote;

import dev.headroom.jvm.Threads;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** How each end of a session learns that the other is gone, even if the network does not say. */
final class Heartbeat {
  /** Long enough for a busy machine, and short enough that a stray load ends within 15 seconds. */
  static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration BEAT = Duration.ofMillis(500);

  private volatile long lastHeard = System.nanoTime();
  private volatile boolean stopped;

  /** Calls {@code beat} until it is stopped, or until it calls {@code onSilence}. */
  void start(Runnable beat, Runnable onSilence) {
    Threads.start(
        "heartbeat",
        () -> {
          for (; !stopped; LockSupport.parkNanos(BEAT.toNanos())) {
            if (System.nanoTime() - lastHeard > SILENCE.toNanos()) {
              onSilence.run();
              return;
            }
            beat.run();
          }
        });
  }

  void heard() {
    lastHeard = System.nanoTime();
  }

  void stop() {
    stopped = true;
  }
}
