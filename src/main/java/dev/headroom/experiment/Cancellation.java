package dev.headroom.experiment;

/** The user's wish to stop, which work looks at between its pieces. Thread-safe. */
public final class Cancellation {
  /** Unwinds work that has been asked to stop. */
  public static final class CancelledException extends RuntimeException {}

  private volatile boolean requested;
  private volatile Runnable unblock = () -> {};

  public void request() {
    requested = true;
    unblock.run();
  }

  public boolean requested() {
    return requested;
  }

  void throwIfRequested() {
    if (requested) {
      throw new CancelledException();
    }
  }

  /** Sets what a request must do to end a wait that cannot look at the flag. */
  void onRequest(Runnable action) {
    unblock = action;
  }
}
