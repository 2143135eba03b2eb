package dev.headroom.result.step;

/** What a step says about the database at its load. */
public enum Verdict {
  UNDER,
  OVER,
  /** The measurement is sound, but cannot tell. */
  INCONCLUSIVE,
  /** The generator was at fault, so it says nothing. */
  INVALID
}
