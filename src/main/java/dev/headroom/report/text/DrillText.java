package dev.headroom.report.text;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.analysis.finding.BackendRun;
import dev.headroom.result.Drill;
import dev.headroom.result.Ledger;
import dev.headroom.text.Figures;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A drill in words. */
public final class DrillText {
  private DrillText() {}

  /** For each run, a sentence on its worst event and one on the commits. */
  public static String answer(Assessment drill) {
    StringJoiner text =
        new StringJoiner(" ").setEmptyValue(drill.name() + ": no event was measured.");
    for (BackendRun run : drill.runs()) {
      for (Drill event : Drill.worst(run.events()).stream().toList()) {
        String failed = event.failed() == 0 ? "" : Figures.count(event.failed()) + " failed; ";
        text.add(run.name() + ", " + event.name() + ": " + effect(event) + ";");
        text.add(failed + recovery(event) + ".");
        if (run.run().ledger() != null || run.ranACommand()) {
          text.add(commits(run.run().ledger(), run.events().size()));
        }
      }
    }
    return text.toString();
  }

  private static String effect(Drill event) {
    if (event.load() == null || event.worstMs() == null) {
      return outage(event);
    }
    return "at %s, %sthe worst response was %s"
        .formatted(
            load(event),
            event.outage() == Drill.Outage.NONE ? "" : outage(event) + ", and ",
            Figures.millis(event.worstMs()));
  }

  /** Such as "900 TPS for 30s". */
  public static String load(Drill event) {
    return event.load()
        + (event.forSeconds() == null ? "" : " for " + Figures.time(event.forSeconds()));
  }

  private static String outage(Drill event) {
    String length = seconds(event.outageSeconds());
    return switch (event.outage()) {
      case NONE ->
          event.slowdown() == null
              ? "no outage"
              : "no outage, and responses took %s times as long".formatted(times(event.slowdown()));
      case ENDED -> "an outage of " + length;
      case CONTINUED -> "the outage went on for " + length;
      case UNENDED -> "an outage of at least " + length;
    };
  }

  public static String recovery(Drill event) {
    Double seconds = event.recoverySeconds();
    if (seconds == null) {
      return "it did not recover in the %s that followed"
          .formatted(seconds(event.watchedSeconds()));
    } else if (event.harmless()) {
      return "the limits held";
    }
    return event.forSeconds() == null
        ? "it recovered after " + seconds(seconds)
        : event.leftNoBacklog()
            ? "it broke a limit, and recovered while that load lasted"
            : "it recovered %s after that load ended".formatted(seconds(seconds));
  }

  private static String commits(@Nullable Ledger ledger, int events) {
    if (ledger == null) {
      return "Lost commits were not counted.";
    }
    if (ledger.lost() > 0) {
      return "Acknowledged %s commits were LOST%s: %s."
          .formatted(
              ledger.transaction(),
              events > 1 ? ", in any of the events" : "",
              range(ledger.lost(), ledger.lostAtMost()));
    }
    return ledger.lostAtMost() == 0
        ? "No commit was lost."
        : "No commit is missing, though those in doubt could hide a loss of up to %s."
            .formatted(Figures.count(ledger.lostAtMost()));
  }

  public static String range(long least, long most) {
    return Figures.count(least) + (least == most ? "" : " to " + Figures.count(most));
  }

  public static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%,.1f s", seconds);
  }

  public static String outageLength(Drill event) {
    return (event.outage() == Drill.Outage.UNENDED ? "over " : "") + seconds(event.outageSeconds());
  }

  public static String times(double ratio) {
    return String.format(Locale.ROOT, "%,.1f", ratio);
  }
}
