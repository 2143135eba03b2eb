package dev.headroom.result.step;

import org.jspecify.annotations.Nullable;

/**
 * A step's verdict, with its grounds.
 *
 * @param reason null only for a step that is under
 * @param overBy null unless the step is over
 */
public record Ruling(Verdict verdict, @Nullable StepReason reason, @Nullable OverBy overBy) {
  public static final Ruling UNDER = new Ruling(Verdict.UNDER, null, null);

  public enum OverBy {
    RESPONSE,
    /** Too many timed out or were never answered, which is slowness at its worst. */
    TIMEOUTS,
    /** Too many ended in an error, which says nothing about speed. */
    ERRORS,
    /** A replica was too far behind, or kept falling behind. */
    LAG
  }

  public static Ruling over(OverBy cause, StepReason reason) {
    return new Ruling(Verdict.OVER, reason, cause);
  }

  public static Ruling inconclusive(StepReason reason) {
    return new Ruling(Verdict.INCONCLUSIVE, reason, null);
  }

  public static Ruling invalid(StepReason reason) {
    return new Ruling(Verdict.INVALID, reason, null);
  }

  /** The reason in words; empty for a step that is under. */
  public String why() {
    return reason == null ? "" : reason.message();
  }
}
