package dev.headroom.result;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Step;
import dev.headroom.stats.Failure;
import dev.headroom.text.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a run has no cutoff. */
public sealed interface CutoffReason {
  String message();

  /** A file keeps only the words. */
  record Saved(String message) implements CutoffReason {}

  enum Plain implements CutoffReason {
    NO_STEP,
    NO_SEARCH,
    DRILL,
    SEARCH_UNFINISHED,
    RUN_UNFINISHED,
    TOO_FEW,
    TOO_RARE,
    HOLD_TOO_SHORT;

    @Override
    public String message() {
      return switch (this) {
        case NO_STEP -> "no step was finished";
        case NO_SEARCH -> "no cutoff was searched for";
        case DRILL -> "a drill searches for no cutoff";
        case SEARCH_UNFINISHED -> "the search did not finish";
        case RUN_UNFINISHED -> "the run did not finish";
        case TOO_FEW -> "there were too few transactions to judge; hold for longer";
        case TOO_RARE -> "too rare to judge";
        case HOLD_TOO_SHORT ->
            "the hold ended before it could tell where the limit is met; allow more time in ramp.budget or ramp.hold";
      };
    }
  }

  record Ended(CutoffFinding cause) implements CutoffReason {
    @Override
    public String message() {
      return cause.message();
    }
  }

  record UnclearStep(Step step, boolean inHold) implements CutoffReason {
    @Override
    public String message() {
      return (inHold ? "in the hold at " : "at ") + step.offered() + " " + step.ruling().why();
    }
  }

  record WindowsDisagree(Load load) implements CutoffReason {
    @Override
    public String message() {
      return "at " + load + " its windows did not agree";
    }
  }

  record KeptMoving(int steps) implements CutoffReason {
    @Override
    public String message() {
      return "it kept moving, and the search gave up after " + steps + " steps";
    }
  }

  record FailedInHold(double share, @Nullable Failure last) implements CutoffReason {
    @Override
    public String message() {
      return Figures.percent(share) + " of the transactions failed in the hold" + quoted(last);
    }
  }

  /** The server was still down when the time was up. */
  record FailedToTheEnd(@Nullable Failure last) implements CutoffReason {
    @Override
    public String message() {
      return "transactions were failing when the hold ended" + quoted(last);
    }
  }

  record RepeatsDisagree(List<Cutoff.Outcome> outcomes) implements CutoffReason {
    @Override
    public String message() {
      return "its repeats came out as "
          + String.join(", ", outcomes.stream().map(Figures::word).toList());
    }
  }

  private static String quoted(@Nullable Failure error) {
    return error == null ? "" : " (" + error.message() + ")";
  }
}
