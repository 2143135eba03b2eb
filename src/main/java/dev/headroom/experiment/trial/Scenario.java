package dev.headroom.experiment.trial;

import dev.headroom.config.model.Ramp;
import dev.headroom.experiment.instrument.Instrument;
import dev.headroom.loadgenerator.Job;
import dev.headroom.result.Run;
import dev.headroom.result.step.Phase;

/**
 * What the users of one trial are made to do. It also hears all that the instruments do, after
 * them.
 */
public interface Scenario extends Instrument {
  /** The shortest and the longest time that it measures in one piece. */
  Ramp.Span windows();

  /** Starts {@link TrialUsers} on the job, measures them, and saves what it measured. */
  void play(Trial trial, Job job, Run.Setup setup);

  /** The number of the step that is being measured; 0 before the first. */
  int step();

  /** What the logs call a second in one of a step's phases. */
  default Phase phaseOf(Phase inStep) {
    return inStep;
  }

  /** Whether it is one of many short trials, whose preparation is no news. */
  default boolean isBrief() {
    return false;
  }

  /** Whether the users go on, for now, after an error that shows the workload to be broken. */
  default boolean expectsErrors() {
    return false;
  }
}
