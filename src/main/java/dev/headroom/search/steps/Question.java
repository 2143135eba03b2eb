package dev.headroom.search.steps;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Ramp;
import dev.headroom.estimator.Clients;
import dev.headroom.loadmodel.Load;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a search is asked, and what is known before it measures.
 *
 * @param types the names of the workload's transactions
 * @param checkpoints the longest time between two, if the server's settings tell
 * @param expected the load of the backend's gate
 */
public record Question(
    Ramp ramp,
    CutoffRule rule,
    List<String> types,
    Clients clients,
    Optional<Duration> checkpoints,
    Optional<Load> expected) {
  public LoadModel by() {
    return ramp.by();
  }

  /** The nearest load that the ramp allows. */
  public double inRange(double load) {
    return Math.max(ramp.from(), Math.min(ramp.to(), by().round(load)));
  }

  /** Whether an interval is as narrow as was asked for, or as the loads can be told apart. */
  public boolean isNarrow(double low, double high) {
    double middle = (low + high) / 2;
    return Double.isFinite(high)
        && high - low <= Math.max(by().grain(middle), ramp.resolution().orElse(0) * middle);
  }

  /** A step's share of the limit that it is nearest to, or furthest over. */
  public double share(Step step) {
    return step.shareOf(rule.limits()).orElse(0);
  }

  /** Whether a step is over by its figure alone, whatever its interval. */
  public boolean isOver(Step step) {
    return share(step) > 1;
  }

  /** Whether errors or a replica put a step over the limit, and not slowness. */
  public boolean fails(Step step) {
    return (step.failing() || step.lagging()) && !isOver(step);
  }

  /**
   * The knee of a saturated server, by the response-time law: users = throughput × (pause +
   * response). A percentile meets its limit while the mean has the same share of it as in this
   * step.
   */
  public double byLaw(double tps, Step over) {
    return clients.loadAt(tps, requireNonNull(over.responseMs()).mean() / share(over) / 1e3);
  }

  public double byLaw(Step over) {
    return byLaw(over.tps(), over);
  }
}
