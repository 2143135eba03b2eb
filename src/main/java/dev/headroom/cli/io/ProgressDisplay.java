package dev.headroom.cli.io;

import static java.util.stream.Collectors.joining;

import dev.headroom.experiment.output.Progress;
import dev.headroom.measure.StepObserver;
import dev.headroom.report.text.CutoffText;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Phase;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.stats.Tally;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.text.WordUtils;

/** Shows progress as one live line on a terminal, and as a plain line now and then in a log. */
public final class ProgressDisplay extends Progress {
  /** A line that wraps cannot be redrawn. */
  private static final int LIVE_WIDTH = 79;

  private static final int NOTE_WIDTH = 100;
  private static final int BAR_WIDTH = 30;
  private static final Duration REDRAW = Duration.ofMillis(100);
  private static final Duration LOG_EVERY = Duration.ofSeconds(10);
  private static final Duration SILENCE = Duration.ofSeconds(3);

  private final PrintWriter err;
  private final Optional<PrintWriter> terminal;
  private final LongSupplier nanoTime;
  private int liveLength;
  private long lastShown;
  private long lastNote;
  private long lastNews;
  private String stepName = "";

  public ProgressDisplay(PrintWriter err, Optional<PrintWriter> terminal, LongSupplier nanoTime) {
    this.err = err;
    this.terminal = terminal;
    this.nanoTime = nanoTime;
    lastShown = nanoTime.getAsLong();
  }

  @Override
  public synchronized void note(String line) {
    clear();
    if (terminal.isPresent()) {
      // A terminal would break the line inside a word.
      err.println(
          line.lines().map(ProgressDisplay::wrapped).collect(joining(System.lineSeparator())));
    } else {
      err.println(line);
    }
    lastNote = nanoTime.getAsLong();
    lastShown = lastNote;
  }

  private static String wrapped(String line) {
    String text = line.stripLeading();
    String indent = line.substring(0, line.length() - text.length());
    return line.length() <= NOTE_WIDTH
        ? line
        : indent
            + WordUtils.wrap(
                text,
                NOTE_WIDTH - 2 - indent.length(),
                System.lineSeparator() + "  " + indent,
                false);
  }

  public synchronized void clear() {
    if (liveLength > 0) {
      draw("");
    }
  }

  @Override
  protected synchronized void loading(String stage, double fraction) {
    show(() -> loadLine(stage, fraction));
  }

  private String loadLine(String stage, double fraction) {
    int done = (int) (fraction * BAR_WIDTH);
    String bar = "[" + "#".repeat(done) + "-".repeat(BAR_WIDTH - done) + "] ";
    // A load is announced by a note, so that is when it began.
    Duration left =
        Duration.ofNanos((long) (since(lastNote).toNanos() * (1 - fraction) / fraction));
    return (terminal.isPresent() ? bar : "")
        + (int) (fraction * 100)
        + "% "
        + stage
        + (fraction < 0.02 ? "" : ", about " + clock(left) + " left");
  }

  @Override
  public synchronized void stepping(int number, StepObserver.Position position) {
    lastNews = nanoTime.getAsLong();
    // Outside a step, as in tune, the load is Headroom's own means to fill the pool, whatever kind
    // the workload has.
    String outside = position.phase() == Phase.WARMUP ? "first: " + position.load() : "load:";
    stepName = number == 0 ? outside : "#" + number + " " + position.load();
    show(() -> stepLine(position));
  }

  private String stepLine(StepObserver.Position at) {
    Tally all = at.soFar().totals().all();
    Times times = Times.of(all.response());
    String tps = Figures.number((double) all.completions() / at.soFar().seconds());
    String figures =
        at.phase() == Phase.CHANGE || times == null
            ? ""
            : " %s TPS mean %s p99 %s"
                .formatted(tps, Figures.number(times.mean()), Figures.millis(times.p99()));
    String errors = Figures.count(all.unsuccessful());
    return "%s %s %s left |%s errors %s"
        .formatted(stepName, Figures.word(at.phase()), clock(at.left()), figures, errors);
  }

  @Override
  public synchronized void waiting() {
    if (!stepName.isEmpty() && since(Math.max(lastNews, lastNote)).compareTo(SILENCE) > 0) {
      show(() -> stepName + " | waiting for replies, " + clock(since(lastNews)) + " so far");
    }
  }

  /** One window of a hold proves nothing either way, so it has no verdict unless it is invalid. */
  @Override
  public void measured(String backend, int number, Step step, boolean held, Cutoff soFar) {
    String verdict = held && step.isValid() ? "" : ": " + step.verdictWithReason();
    note(
        backend
            + (held ? ": hold #" : ": step ")
            + number
            + ", "
            + figures(step)
            + verdict
            + soFar(soFar));
  }

  /** Steps alone only aim the hold, so their estimate comes without an interval. */
  private static String soFar(Cutoff cutoff) {
    if (!(cutoff instanceof Cutoff.Found found)) {
      return "";
    }
    return cutoff.hold() == null
        ? " | so far about " + found.by().of(found.load())
        : " | so far " + CutoffText.brief(cutoff) + CutoffText.inBrackets(cutoff);
  }

  private static String figures(Step step) {
    Times times = step.responseMs();
    return step.offered()
        + (step.offered().model().hasUsers() ? ", " : " offered, ")
        + Figures.number(step.tps())
        + " TPS"
        + (times == null ? "" : ", mean " + Figures.millis(times.mean()));
  }

  private void show(Supplier<String> line) {
    if (since(lastShown).compareTo(terminal.isPresent() ? REDRAW : LOG_EVERY) >= 0) {
      lastShown = nanoTime.getAsLong();
      if (terminal.isPresent()) {
        draw(line.get());
      } else {
        err.println("  " + line.get());
      }
    }
  }

  // Spaces and a carriage return work on every terminal; escape codes do not.
  private void draw(String line) {
    String shown = line.substring(0, Math.min(line.length(), LIVE_WIDTH));
    terminal
        .orElseThrow()
        .append("\r" + shown + " ".repeat(Math.max(0, liveLength - shown.length())) + "\r")
        .flush();
    liveLength = shown.length();
  }

  private Duration since(long nanos) {
    return Duration.ofNanos(nanoTime.getAsLong() - nanos);
  }

  private static String clock(Duration duration) {
    return Durations.show(duration.truncatedTo(ChronoUnit.SECONDS));
  }
}
