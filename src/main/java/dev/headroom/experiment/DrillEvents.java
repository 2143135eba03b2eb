package dev.headroom.experiment;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.DrillPlan;
import dev.headroom.db.BackendException;
import dev.headroom.jvm.Threads;
import dev.headroom.result.Drill;
import dev.headroom.result.Rounding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs each event's command at its time, on a thread of its own: a second that is held up by an
 * outage closes late.
 */
final class DrillEvents implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  /** Longer than a command has to end when it is asked to. */
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

  private final RunObserver.Parts run;
  private final List<Thread> threads = new ArrayList<>();
  private final Map<String, Drill.Ending> endings = new ConcurrentHashMap<>();
  private volatile boolean closed;

  DrillEvents(RunObserver.Parts run) {
    this.run = run;
  }

  /** Their times count from {@code zero}, on the clock of {@link System#nanoTime}. */
  void schedule(List<DrillPlan.Event> events, long zero) {
    events.forEach(
        event ->
            threads.add(
                Threads.start("event", () -> carryOut(event, zero + event.at().toNanos()))));
  }

  /** Of the commands that have ended, by the names of their events. */
  Map<String, Drill.Ending> endings() {
    return endings;
  }

  void awaitCommands() {
    if (threads.stream().anyMatch(Thread::isAlive)) {
      run.progress().note(run.backend().name() + ": waiting for the commands of its events to end");
    }
    while (threads.stream().anyMatch(Thread::isAlive)) {
      run.cancellation().throwIfRequested();
      Threads.await(threads, POLL);
    }
  }

  private void carryOut(DrillPlan.Event event, long due) {
    while (!stopped() && System.nanoTime() < due) {
      LockSupport.parkNanos(Math.min(POLL.toNanos(), due - System.nanoTime()));
    }
    if (stopped()) {
      return;
    }
    Backend backend = run.backend();
    run.progress().note(backend.name() + ": running the event " + event.name());
    String error = null;
    try {
      new ShellCommand(
              backend,
              ShellCommand.Role.EVENT,
              event.command(),
              run.plan().directory(),
              backend.commands().timeout())
          .run(line -> run.progress().note("  " + run.plan().redact(line)), this::stopped);
    } catch (BackendException e) {
      error = e.reason();
      run.progress().note("error: " + e.getMessage());
    } catch (Cancellation.CancelledException e) {
      return;
    }
    endings.put(
        event.name(), new Drill.Ending(Rounding.fine((System.nanoTime() - due) / 1e9), error));
  }

  private boolean stopped() {
    return closed || run.cancellation().requested();
  }

  /** Ends the commands that are running, and starts no more. */
  @Override
  public void close() {
    closed = true;
    Threads.await(threads, CLOSE_WAIT);
  }
}
