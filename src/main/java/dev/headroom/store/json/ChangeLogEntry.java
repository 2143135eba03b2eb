package dev.headroom.store.json;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one backend: a line of changes.jsonl.
 *
 * @param position the backend's place in the result
 * @param after how many measurements it had, which tells a change that result.json already holds
 * @param step the step that it has gained, if any
 * @param window the window of the hold that it has gained, if any
 */
public record ChangeLogEntry(
    int position, int after, @Nullable Step step, @Nullable HoldWindow window, Run run) {
  public Result applyTo(Result result) {
    List<BackendResult> backends = new ArrayList<>(result.backends());
    BackendResult backend = backends.get(position);
    if (backend.measurements() != after) {
      return result;
    }
    if (run.repeat() < 1 || run.repeat() > backend.runs().size()) {
      throw new IllegalArgumentException("there is no repeat " + run.repeat());
    }
    BackendResult grown =
        step != null
            ? backend.withStep(step)
            : window != null ? backend.withWindow(window) : backend;
    backends.set(position, grown.withRun(run));
    return result.with(result.status(), backends);
  }
}
