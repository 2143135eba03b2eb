package dev.headroom.analysis.gate;

import dev.headroom.analysis.finding.Durability;
import dev.headroom.result.Finding;
import dev.headroom.result.Finding.Effect;
import java.util.List;

/** Why a gate is not plainly met or missed. Each doubt states what it does to the gate. */
public sealed interface Doubt {
  Effect effect();

  /** The figures themselves leave the gate open. */
  enum OfFigures implements Doubt {
    /** The worse end of the interval would not meet the gate. */
    ESTIMATE_ONLY,
    /** The worse end of the interval would not meet the gate, as {@code --strict} demands. */
    NOT_PROVEN,
    MAY_BE_NOISE,
    ONLY_BOUNDS,
    NO_BASELINE,
    BASELINE_ONLY_BOUNDS,
    OTHER_WORKLOAD,
    BACKEND_MISSING,
    UNFINISHED;

    @Override
    public Effect effect() {
      return this == ESTIMATE_ONLY ? Effect.NONE : Effect.VOIDS_GATES;
    }
  }

  record OfFinding(Finding finding, Effect effect) implements Doubt {}

  /** The settings by which a backend promises less than its baseline. */
  record LessDurable(List<Durability.Value> settings, Effect effect) implements Doubt {}
}
