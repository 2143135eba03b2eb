package dev.headroom.cli;

import dev.headroom.measure.StepObserver;
import dev.headroom.plan.Durations;
import dev.headroom.result.Figures;
import dev.headroom.result.Phase;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Tally;
import dev.headroom.study.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Shows progress as one live line on a terminal, and as a plain line now and then in a log. */
final class ProgressDisplay implements Progress {
  /** A line that wraps cannot be redrawn. */
  private static final int LIVE_WIDTH = 79;

  private static final int BAR_WIDTH = 30;
  private static final Duration REDRAW = Duration.ofMillis(100);
  private static final Duration LOG_EVERY = Duration.ofSeconds(10);
  private static final Duration SILENCE = Duration.ofSeconds(3);

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier nanoTime;
  private int liveLength;
  private long lastShown;
  private long lastNote;
  private long lastNews;
  private String step = "";

  ProgressDisplay(PrintWriter err, boolean terminal, LongSupplier nanoTime) {
    this.err = err;
    this.terminal = terminal;
    this.nanoTime = nanoTime;
    lastShown = nanoTime.getAsLong();
  }

  @Override
  public synchronized void note(String line) {
    clear();
    err.println(line);
    lastNote = nanoTime.getAsLong();
    lastShown = lastNote;
  }

  synchronized void clear() {
    if (liveLength > 0) {
      draw("");
    }
  }

  @Override
  public synchronized void loading(String stage, double fraction) {
    show(
        () -> {
          int done = (int) (fraction * BAR_WIDTH);
          String bar = terminal ? "[" + "#".repeat(done) + "-".repeat(BAR_WIDTH - done) + "] " : "";
          // A load is announced by a note, so that is when it began.
          String left =
              fraction < 0.02
                  ? ""
                  : ", about "
                      + clock(
                          Duration.ofNanos(
                              (long) (since(lastNote).toNanos() * (1 - fraction) / fraction)))
                      + " left";
          return bar + (int) (fraction * 100) + "% " + stage + left;
        });
  }

  @Override
  public synchronized void stepping(int number, StepObserver.Position position) {
    lastNews = nanoTime.getAsLong();
    step =
        (number == 0 ? "first: " : "#" + number + " ") + Figures.count(position.users()) + " users";
    show(
        () -> {
          Tally all = position.soFar().totals().all();
          Times times = Times.of(all.response());
          String figures =
              position.phase() == Phase.CHANGE || times == null
                  ? ""
                  : " "
                      + Figures.number((double) all.completions() / position.soFar().seconds())
                      + " TPS mean "
                      + Figures.number(times.mean())
                      + " p99 "
                      + Figures.millis(times.p99());
          return step
              + " "
              + Figures.word(position.phase())
              + " "
              + clock(position.left())
              + " left |"
              + figures
              + " errors "
              + Figures.count(all.unsuccessful());
        });
  }

  @Override
  public synchronized void waiting() {
    if (!step.isEmpty() && since(Math.max(lastNews, lastNote)).compareTo(SILENCE) > 0) {
      show(() -> step + " | waiting for slow replies, " + clock(since(lastNews)) + " so far");
    }
  }

  @Override
  public void stepFinished(String backend, int number, Step finished) {
    note(backend + ": step " + number + ", " + figures(finished) + ": " + finished.ruling());
  }

  /** One window proves nothing either way, so it has no verdict unless it is invalid. */
  @Override
  public void windowFinished(String backend, int number, Step window) {
    note(
        backend
            + ": hold #"
            + number
            + ", "
            + figures(window)
            + (window.verdict() == Verdict.INVALID ? ": " + window.ruling() : ""));
  }

  private static String figures(Step step) {
    Times times = step.responseMs();
    return Figures.count(step.users())
        + " users, "
        + Figures.number(step.tps())
        + " TPS"
        + (times == null ? "" : ", mean " + Figures.millis(times.mean()));
  }

  private void show(Supplier<String> line) {
    if (since(lastShown).compareTo(terminal ? REDRAW : LOG_EVERY) >= 0) {
      lastShown = nanoTime.getAsLong();
      if (terminal) {
        draw(line.get());
      } else {
        err.println("  " + line.get());
      }
    }
  }

  // Spaces and a carriage return work on every terminal; escape codes do not.
  private void draw(String line) {
    String shown = line.substring(0, Math.min(line.length(), LIVE_WIDTH));
    err.print("\r" + shown + " ".repeat(Math.max(0, liveLength - shown.length())) + "\r");
    err.flush();
    liveLength = shown.length();
  }

  private Duration since(long nanos) {
    return Duration.ofNanos(nanoTime.getAsLong() - nanos);
  }

  private static String clock(Duration duration) {
    return Durations.show(duration.truncatedTo(ChronoUnit.SECONDS));
  }
}
