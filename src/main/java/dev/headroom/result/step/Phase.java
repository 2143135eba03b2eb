package dev.headroom.result.step;

/** What a second of a run was for. Only measured seconds count towards a step. */
public enum Phase {
  /** Between steps: the load was changing, draining or stopping. */
  CHANGE,
  WARMUP,
  MEASURE,
  /** Measured, in a window of the hold. */
  HOLD,
  /** All of a turn at full load. */
  TURN,
  /** All of a control. */
  CONTROL
}
