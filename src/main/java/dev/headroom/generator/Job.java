package dev.headroom.generator;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.WorkloadPlan;
import java.util.List;

/**
 * All that an agent is told of a plan. It holds the backend's password, and none of its commands.
 *
 * @param rehearsal whether to draw each transaction's inputs and send them nowhere
 */
public record Job(
    Backend backend, WorkloadPlan workload, LoadUnit by, long seed, boolean rehearsal) {

  public static Job of(Plan plan, Backend backend) {
    return new Job(backend, plan.workload(), plan.ramp().by(), plan.seed(), false);
  }

  public Job rehearsed() {
    return new Job(backend, workload, by, seed, true);
  }

  /** For an agent with so many of the backend's connections. Only its own jars count. */
  public Job forAgent(int connections, List<String> drivers) {
    return new Job(
        backend.forAgent(connections, drivers), workload.forAgent(), by, seed, rehearsal);
  }
}
