package dev.headroom.experiment;

import dev.headroom.measure.StepObserver;
import dev.headroom.result.Step;

/** Hears what is going on, to show it to whoever is waiting. It may be called from any thread. */
public interface Progress {
  /** A line that stays. */
  void note(String line);

  void loading(String stage, double fraction);

  void stepping(int step, StepObserver.Position position);

  /** The next second has not closed yet. */
  void waiting();

  void stepFinished(String backend, int number, Step step);

  /** A window of the hold. */
  void windowFinished(String backend, int number, Step window);
}
