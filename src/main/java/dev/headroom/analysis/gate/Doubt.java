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
    ESTIMATE_ONLY(Effect.NONE),
    /** The worse end of the interval would not meet the gate, and that was asked for. */
    NOT_PROVEN(Effect.BLOCKS_PASS),
    MAY_BE_NOISE(Effect.VOIDS_GATES),
    ONLY_BOUNDS(Effect.VOIDS_GATES),
    NO_BASELINE(Effect.VOIDS_GATES),
    BASELINE_ONLY_BOUNDS(Effect.VOIDS_GATES),
    OTHER_WORKLOAD(Effect.VOIDS_GATES),
    BACKEND_MISSING(Effect.VOIDS_GATES),
    UNFINISHED(Effect.FAILS_RUN);

    private final Effect effect;

    OfFigures(Effect effect) {
      this.effect = effect;
    }

    @Override
    public Effect effect() {
      return effect;
    }
  }

  record OfFinding(Finding finding, Effect effect) implements Doubt {}

  /** The settings by which a backend promises less than its baseline. */
  record LessDurable(List<Durability.Value> settings, Effect effect) implements Doubt {}
}
