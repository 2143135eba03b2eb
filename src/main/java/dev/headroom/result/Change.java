package dev.headroom.result;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one backend: a line of changes.jsonl.
 *
 * @param position the backend's place in the result
 * @param after how many steps it had until now, which tells a change that result.json already holds
 * @param step the one that it has gained, if any
 */
public record Change(int position, int after, @Nullable Step step, Run run) {
  public Result applyTo(Result result) {
    List<BackendResult> backends = new ArrayList<>(result.backends());
    BackendResult backend = backends.get(position);
    if (backend.steps().size() != after) {
      return result;
    }
    if (run.repeat() < 1 || run.repeat() > backend.runs().size()) {
      throw new IllegalArgumentException("there is no repeat " + run.repeat());
    }
    backends.set(position, (step == null ? backend : backend.withStep(step)).withRun(run));
    return result.with(result.status(), backends);
  }
}
