package dev.headroom.experiment.scenario;

import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepRules;
import dev.headroom.measure.StepRunner;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.step.Step;
import dev.headroom.search.StepChooser;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import dev.headroom.stats.MeasuredSecond;
import dev.headroom.stats.SecondStats;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The one loop: it measures what a {@link StepChooser} asks for, and hands that to a store. Its
 * only clock is the agent's seconds, so a simulated agent runs it in simulated time.
 */
public final class MeasurementLoop {
  /**
   * Takes each step, or window of the hold, as it ends, with what is known of the cutoff so far.
   */
  public interface Store {
    void add(Step step, boolean held, Cutoff standing);
  }

  private final LoadDriver driver;
  private final StepRules rules;
  private final StepRunner runner;
  private final Store store;

  public MeasurementLoop(LoadDriver driver, StepRules rules, Store store) {
    this.driver = driver;
    this.rules = rules;
    this.runner = new StepRunner(driver, rules);
    this.store = store;
  }

  /** Adds to the history, until the chooser concludes or an agent is lost. */
  public void run(StepChooser chooser, History history) {
    List<String> types = rules.mix().names();
    BiConsumer<Double, SecondStats> keep =
        (load, stats) ->
            history
                .seconds()
                .put(
                    stats.second(),
                    MeasuredSecond.of(
                        stats.second(), load, stats.totals(), types, rules.cutoff().limits()));
    Decision next = chooser.next(history);
    spendCredits(next);
    while (next instanceof Decision.MoreLoad more) {
      // Nothing reads the seconds of a full step again, and days of those would fill the memory.
      driver.onSecond(more instanceof Decision.Measure ? (load, stats) -> {} : keep);
      Step step = measure(more, history.all());
      boolean held = more instanceof Decision.HoldAt;
      (held ? history.windows() : history.steps()).add(step);
      next = chooser.next(history);
      store.add(step, held, next.standing());
      if (driver.broken()) {
        return;
      }
    }
  }

  private Step measure(Decision.MoreLoad next, List<Step> earlier) {
    if (next instanceof Decision.HoldAt part) {
      return runner.hold(part.load(), part.length(), part.left(), part.drains(), earlier);
    }
    return next instanceof Decision.Brief brief
        ? runner.brief(brief.load(), brief.warmup(), brief.length(), brief.drains(), earlier)
        : runner.run(next.load(), ((Decision.Measure) next).allowance(), earlier);
  }

  /** A server that had faded has recovered while the run was stopped. */
  private void spendCredits(Decision next) {
    next.standing()
        .finding(CutoffFinding.Faded.class)
        .filter(any -> next instanceof Decision.HoldAt)
        .ifPresent(
            was -> driver.warmUp(was.initial().value(), Duration.ofSeconds(was.initialSeconds())));
  }
}
