package dev.headroom.result;

import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Step;
import dev.headroom.text.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the search found out beside its cutoff. It is saved with the run. */
public sealed interface CutoffFinding extends Finding {

  /** A note that another release saved as text, or under a code that this one lacks. */
  @Kind(code = "search-note", severity = Severity.CAUTION)
  @Manual(means = "From another release", remedy = "Read its message")
  record Text(String message) implements CutoffFinding {}

  @Kind(code = "short-hold", severity = Severity.GRAVE)
  @Manual(means = "Slow phases may be missed", remedy = "Hold longer")
  record ShortHold(long seconds, long neededSeconds) implements CutoffFinding {
    @Override
    public String message() {
      String steady = "the hold was steady for only " + Figures.time(seconds);
      return "%s, and it takes %s to see the server's slow phases, so the cutoff may be lower; unless --resume can continue the run, allow more time in ramp.budget or ramp.hold, or set ramp.cycle if you know it"
          .formatted(seconds == 0 ? "the load was not held" : steady, Figures.time(neededSeconds));
    }
  }

  /** {@code initialSeconds} count from the first step. */
  @Kind(code = "faded", severity = Severity.GRAVE)
  @Manual(means = "Capacity fell and stayed down", remedy = "Use the sustained figure")
  @Message(
      "about {initial} for the first {initialSeconds:time}, {sustained} sustained; the capacity fell and stayed down, as when burst credits are spent or a write cache is full")
  record Faded(Load initial, long initialSeconds, Load sustained) implements CutoffFinding {}

  /** {@code change} is a fraction of the cutoff, over the time that it was measured. */
  @Kind(code = "drifting", severity = Severity.CAUTION)
  @Manual(means = "Capacity changed during the hold", remedy = "Hold longer")
  record Drifting(double change) implements CutoffFinding {
    @Override
    public String message() {
      return "the capacity was %s during the hold, by %s in all; set a longer ramp.hold to see where it settles"
          .formatted(change > 0 ? "rising" : "falling", Figures.percent(Math.abs(change)));
    }
  }

  /** The width and the resolution are fractions of the cutoff. */
  @Kind(code = "resolution-missed", severity = Severity.NOTE)
  @Manual(means = "The interval is too wide", remedy = "Hold longer")
  @Message(
      "the interval is {width:percent} wide, and ramp.resolution is {resolution:percent}; a longer hold narrows it")
  record ResolutionMissed(double width, double resolution) implements CutoffFinding {}

  /** {@code remedy} is empty if there is no general one. */
  @Kind(code = "server-failing", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  @Manual(means = "Failures not caused by load", remedy = "Apply the remedy")
  record ServerFailing(Sign sign, Load load, String transaction, String error, String remedy)
      implements CutoffFinding {
    /** What shows that the load is not to blame. */
    public enum Sign {
      KIND_OF_ERROR,
      PASSED_BEFORE,
      NO_LOAD_PASSED,
      NOT_TIED_TO_LOAD
    }

    public static ServerFailing in(Step step, Sign sign) {
      return new ServerFailing(
          sign,
          step.offered(),
          step.worstType().orElse("a transaction"),
          step.mainError().message(),
          step.mainError().remedy());
    }

    @Override
    public String message() {
      return "%s failed at %s (%s), %s; %s"
          .formatted(
              transaction,
              load,
              error,
              switch (sign) {
                case KIND_OF_ERROR -> "and load does not cause this error";
                case PASSED_BEFORE ->
                    "though that load had passed before, so the server or its data has changed";
                case NO_LOAD_PASSED -> "and no load passed";
                case NOT_TIED_TO_LOAD -> "and other steps did not show that the load causes this";
              },
              remedy.isEmpty() ? "look for the cause in the server's log, and run again" : remedy);
    }
  }

  @Kind(code = "failing-transaction", severity = Severity.GRAVE, effect = Effect.BLOCKS_PASS)
  @Manual(means = "One type failed too often", remedy = "Correct its SQL")
  @Message(
      "{failed} of {started} {transaction} transactions failed ({error}) at loads where the other types worked; correct its SQL or its data, or give it a weight of 0")
  record FailingTransaction(String transaction, long failed, long started, String error)
      implements CutoffFinding {}

  @Kind(code = "outage", severity = Severity.CAUTION)
  @Manual(means = "Downtime was left out", remedy = "Read the server's log")
  @Message(
      "the server was down at {load} ({error}) and worked again later, so the answer leaves that time out; look for a restart in the server's log")
  record Outage(Load load, String error) implements CutoffFinding {}

  @Kind(code = "limited-by-errors", severity = Severity.CAUTION)
  @Manual(means = "Errors set the cutoff", remedy = "Read the errors")
  @Message(
      "too many transactions failed at {load}, so errors set the cutoff, and not the response time")
  record LimitedByErrors(Load load) implements CutoffFinding {}

  @Kind(code = "limited-by-lag", severity = Severity.CAUTION)
  @Manual(means = "Replica lag set the cutoff", remedy = "Speed up the replica")
  @Message(
      "a replica fell too far behind at {load}, so cutoff.max-lag set the cutoff, and not the response time")
  record LimitedByLag(Load load) implements CutoffFinding {}

  @Kind(code = "lag-unknown", severity = Severity.GRAVE, effect = Effect.BLOCKS_PASS)
  @Manual(means = "A replica's lag was unreadable", remedy = "Read the telemetry notes")
  @Message(
      "a replica's lag could not be read in {seconds} s of the hold, so cutoff.max-lag may break earlier; the notes on the telemetry say why")
  record LagUnknown(long seconds) implements CutoffFinding {}

  /** {@code load} tips the server. {@code recovers} is null if no load was seen to end that. */
  @Kind(code = "collapsed", severity = Severity.CAUTION)
  @Manual(means = "More sessions lower the throughput", remedy = "Use fewer `connections`")
  record Collapsed(Load load, @Nullable Load recovers) implements CutoffFinding {
    @Override
    public String message() {
      return "the throughput falls as more sessions are active: %s tip the server%s, so the cutoff is the load that is safe after that; try fewer `connections`"
          .formatted(load, recovers == null ? "" : ", and it recovers only at " + recovers);
    }
  }

  @Kind(code = "storage-capped", severity = Severity.NOTE)
  @Manual(means = "Storage runs at a cap", remedy = "Outlast any burst")
  @Message(
      "the storage is the limit and its rate is flat, as at the cap of a cloud volume; if that cap is a burst, set ramp.hold to outlast its credits")
  record StorageCapped() implements CutoffFinding {}

  @Kind(code = "too-rare", severity = Severity.GRAVE, effect = Effect.BLOCKS_PASS)
  @Manual(means = "A limit had too few samples", remedy = "Hold longer")
  @Message(
      "the transactions for \"{limit}\" are too rare to judge: it needs {needed} near the cutoff and had {samples}, so it may break earlier; measure for longer, give its types more weight, or choose a lower percentile")
  record TooRare(Limit limit, long samples, long needed) implements CutoffFinding {}

  @Kind(code = "far-from-steps", severity = Severity.GRAVE)
  @Manual(means = "Measured far from the cutoff", remedy = "Run again")
  @Message(
      "what was measured is too far from the knee of these limits to tell where it is, so rely only on the bounds; run again with these limits, and time for a hold")
  record FarFromSteps() implements CutoffFinding {}

  @Kind(code = "out-of-budget", severity = Severity.CAUTION)
  @Manual(means = "Time ended the search", remedy = "Raise `ramp.budget`")
  @Message("the search ran out of its budget; raise ramp.budget")
  record OutOfBudget() implements CutoffFinding {}

  @Kind(code = "wide-bracket", severity = Severity.CAUTION)
  @Manual(means = "The bracket is wide", remedy = "Set `ramp.resolution`")
  @Message("the interval is too wide to place the cutoff within it, so only its ends are given")
  record WideBracket() implements CutoffFinding {}

  @Kind(code = "noisy-steps", severity = Severity.CAUTION)
  @Manual(means = "Noise kept the bracket wide", remedy = "Raise `ramp.measure`")
  @Message("noise kept the interval wider than ramp.resolution; a longer ramp.measure narrows it")
  record NoisySteps() implements CutoffFinding {}

  @Kind(code = "unconfirmed", severity = Severity.CAUTION)
  @Manual(means = "A step was not confirmed", remedy = "Use a hold")
  @Message("no fresh window confirmed the verdict at {loads}")
  record Unconfirmed(List<Load> loads) implements CutoffFinding {}

  @Kind(code = "unsettled", severity = Severity.CAUTION)
  @Manual(means = "A step was still drifting", remedy = "Raise `ramp.max-warmup`")
  @Message("the load had not settled at {loads}; raise ramp.max-warmup")
  record Unsettled(List<Load> loads) implements CutoffFinding {}

  @Kind(code = "not-monotonic", severity = Severity.CAUTION)
  @Manual(means = "A lighter step failed", remedy = "Use a hold")
  @Message("the curve is not monotonic: over the limit at {over}, though under it at {under}")
  record NotMonotonic(List<Load> over, Load under) implements CutoffFinding {}

  @Kind(code = "windows-disagree", severity = Severity.CAUTION)
  @Manual(means = "One load passed and failed", remedy = "Use a hold")
  @Message("windows at {loads} contradicted each other, so the server's speed varies")
  record WindowsDisagree(List<Load> loads) implements CutoffFinding {}
}
