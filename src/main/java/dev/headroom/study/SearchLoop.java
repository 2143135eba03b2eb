package dev.headroom.study;

import dev.headroom.measure.Feed;
import dev.headroom.measure.StepRunner;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Step;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.Decision;
import dev.headroom.search.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures whatever the search asks for, until it has its answer or an agent is lost. Real runs and
 * simulated ones differ only in the agent behind the feed.
 */
public record SearchLoop(CutoffSearch search, Feed feed, StepRunner runner, Store store) {

  /** Is given each measurement as it ends, with what the search makes of all so far. */
  public interface Store {
    void add(Step step, Cutoff standing);

    void add(HoldWindow window, Cutoff standing);
  }

  /** Goes on from what was measured earlier. */
  public void run(History earlier) {
    List<Step> steps = new ArrayList<>(earlier.steps());
    List<HoldWindow> hold = new ArrayList<>(earlier.hold());
    History history = new History(steps, hold);
    Decision next = search.next(history);
    spendCredits(next);
    do {
      if (next instanceof Decision.Measure measure) {
        Step step = runner.run(measure.users(), measure.allowance(), steps);
        steps.add(step);
        next = search.next(history);
        store.add(step, search.standing(history, next));
      } else if (next instanceof Decision.Hold load) {
        HoldWindow window = runner.hold(load.users(), load.length(), load.left(), history.all());
        hold.add(window);
        next = search.next(history);
        store.add(window, search.standing(history, next));
      }
    } while (next instanceof Decision.Load && !feed.broken());
  }

  /** A server that had faded has recovered while the run was stopped. */
  private void spendCredits(Decision next) {
    if (next instanceof Decision.Hold hold) {
      for (CutoffFinding finding : hold.standing().allFindings()) {
        if (finding instanceof CutoffFinding.Faded faded) {
          feed.soak(faded.initialUsers(), Duration.ofSeconds(faded.initialSeconds()));
        }
      }
    }
  }
}
