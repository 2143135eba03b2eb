package dev.headroom.experiment.scenario;

import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepRules;
import dev.headroom.measure.StepRunner;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import dev.headroom.search.StepChooser;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one loop: it measures what a {@link StepChooser} asks for, and hands that to a store. Its
 * only clock is the agent's seconds, so a simulated agent runs it in simulated time.
 */
public final class MeasurementLoop {
  /** Takes each measurement as it ends, with what is known of the cutoff so far. */
  public interface Store {
    /** {@code window} is the window of the hold that the step sums up, if it is one. */
    void add(Step step, @Nullable HoldWindow window, Cutoff standing);
  }

  private final LoadDriver driver;
  private final StepRunner runner;
  private final Store store;

  public MeasurementLoop(LoadDriver driver, StepRules rules, Store store) {
    this.driver = driver;
    this.runner = new StepRunner(driver, rules);
    this.store = store;
  }

  /** Goes on from what was measured earlier, until the chooser concludes or an agent is lost. */
  public void run(StepChooser chooser, History earlier) {
    List<Step> steps = new ArrayList<>(earlier.steps());
    List<HoldWindow> hold = new ArrayList<>(earlier.hold());
    History history = new History(steps, hold);
    Decision next = chooser.next(history);
    spendCredits(next);
    do {
      if (next instanceof Decision.Measure measure) {
        Step step = runner.run(measure.load(), measure.allowance(), steps);
        steps.add(step);
        next = chooser.next(history);
        store.add(step, null, chooser.standing(history, next));
      } else if (next instanceof Decision.HoldAt part) {
        HoldWindow window = runner.hold(part.load(), part.length(), part.left(), history.all());
        hold.add(window);
        next = chooser.next(history);
        store.add(window.step(), window, chooser.standing(history, next));
      }
    } while (next instanceof Decision.MoreLoad && !driver.broken());
  }

  /** A server that had faded has recovered while the run was stopped. */
  private void spendCredits(Decision next) {
    if (next instanceof Decision.HoldAt hold) {
      hold.standing()
          .finding(CutoffFinding.Faded.class)
          .ifPresent(
              was ->
                  driver.warmUp(was.initial().value(), Duration.ofSeconds(was.initialSeconds())));
    }
  }
}
