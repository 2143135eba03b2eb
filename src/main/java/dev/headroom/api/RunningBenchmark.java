package dev.headroom.api;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.experiment.output.Progress;
import dev.headroom.jvm.Threads;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** A run that is under way. Thread-safe. */
public final class RunningBenchmark {
  /** Only a thread that is stuck on a frozen server takes longer to end. */
  private static final Duration LAST_THREADS = Duration.ofSeconds(15);

  private final Progress progress;
  private final ThreadGroup threads = new ThreadGroup("headroom");
  private final FutureTask<Result> result;

  RunningBenchmark(Progress progress, Supplier<Result> work) {
    this.progress = progress;
    result = new FutureTask<>(() -> HeadroomException.explaining(work));
    Thread thread = new Thread(threads, result, "headroom-run");
    thread.setDaemon(true);
    thread.start();
  }

  /** Asks it to stop. {@link #await} then gives what was measured so far. */
  public void cancel() {
    progress.cancel();
  }

  /**
   * Waits until it has ended, with its threads and connections. An interrupt cancels it.
   *
   * @throws HeadroomException if it could not start
   * @throws CancellationException if it was cancelled before it had a result
   */
  public Result await() {
    try {
      awaitOrCancel();
      return requireNonNull(Uninterruptibles.getUninterruptibly(result));
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      if (progress.isCancelled()) {
        throw new CancellationException("cancelled before the run began");
      }
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } finally {
      Thread[] live = new Thread[2 * threads.activeCount()];
      // A driver's own threads may be in the group too, and are its to end.
      Threads.await(
          Arrays.stream(live, 0, threads.enumerate(live))
              .filter(thread -> thread.getName().startsWith("headroom-"))
              .toList(),
          LAST_THREADS);
    }
  }

  private void awaitOrCancel() throws ExecutionException {
    try {
      result.get();
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
    }
  }
}
