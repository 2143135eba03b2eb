package dev.headroom.experiment.output;

import dev.headroom.measure.StepObserver;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The link to whoever waits for a command, who hears what is going on and may cancel it. Any thread
 * may call it.
 */
public abstract class Progress {
  /** Unwinds work that has been asked to stop. */
  public static final class CancelledException extends RuntimeException {}

  private volatile boolean cancelled;
  private volatile Runnable unblock = () -> {};

  /** Shows a line that stays. */
  public abstract void note(String line);

  protected abstract void loading(String stage, double fraction);

  /** A step has ended, or a window of the hold. */
  public abstract void measured(String backend, int number, Step step, boolean held, Cutoff soFar);

  /** A second has closed. {@code step} is 0 before the first. */
  public void stepping(int step, StepObserver.Position position) {}

  /** The next second has not closed yet. */
  public void waiting() {}

  /** Shows how far long work has come, and stops that work if it was cancelled. */
  public final void advanced(String stage, double fraction) {
    throwIfCancelled();
    loading(stage, fraction);
  }

  public final void cancel() {
    cancelled = true;
    unblock.run();
  }

  public final boolean isCancelled() {
    return cancelled;
  }

  public final void throwIfCancelled() {
    if (cancelled) {
      throw new CancelledException();
    }
  }

  /** Waits between two tries, unless the work was cancelled. */
  public final void pause(Duration time) {
    LockSupport.parkNanos(time.toNanos());
    throwIfCancelled();
  }

  /** Sets what {@link #cancel} must do to end a wait that cannot look at the flag. */
  public final void onCancel(Runnable action) {
    unblock = action;
  }
}
