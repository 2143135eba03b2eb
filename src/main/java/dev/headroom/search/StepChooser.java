package dev.headroom.search;

import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;

/** Says what to measure next. It keeps no state, so the history alone decides. */
public interface StepChooser {
  Decision next(History history);
}
