package dev.headroom.generator;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.model.custom.KeySample;
import java.util.List;
import java.util.Map;

/**
 * All that an agent is told of a plan. It holds the backend's password, and none of its commands.
 *
 * @param keys what the workload's queries found on the backend
 * @param rehearsal whether to draw each transaction's inputs and send them nowhere
 * @param drill whether the pool is to follow the primary
 */
public record Job(
    Backend backend,
    WorkloadPlan workload,
    Map<String, KeySample> keys,
    LoadUnit by,
    long seed,
    boolean rehearsal,
    boolean drill) {

  public static Job of(Plan plan, Backend backend) {
    return new Job(backend, plan.workload(), Map.of(), plan.ramp().by(), plan.seed(), false, false);
  }

  public Job rehearsed() {
    return new Job(backend, workload, keys, by, seed, true, drill);
  }

  public Job drilled() {
    return new Job(backend, workload, keys, by, seed, rehearsal, true);
  }

  public Job withKeys(Map<String, KeySample> samples) {
    return new Job(backend, workload, samples, by, seed, rehearsal, drill);
  }

  /** For an agent with so many of the backend's connections. Only its own jars count. */
  public Job forAgent(int connections, List<String> drivers) {
    return new Job(
        backend.forAgent(connections, drivers),
        workload.forAgent(),
        keys,
        by,
        seed,
        rehearsal,
        drill);
  }
}
