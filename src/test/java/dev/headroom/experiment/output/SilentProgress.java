package dev.headroom.experiment.output;

import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;

/** Shows nothing. */
public final class SilentProgress extends Progress {
  @Override
  public void note(String line) {}

  @Override
  protected void loading(String stage, double fraction) {}

  @Override
  public void measured(String backend, int number, Step step, boolean held, Cutoff soFar) {}
}
