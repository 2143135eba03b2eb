package dev.headroom.fleet;

import dev.headroom.plan.Backend;
import dev.headroom.plan.Plan;
import dev.headroom.plan.TpccPlan;

/**
 * All that an agent is told of a plan. It holds the backend's password, and none of its commands.
 *
 * @param rehearsal whether to draw each transaction's inputs and send them nowhere
 */
public record Job(Backend backend, TpccPlan tpcc, long seed, boolean rehearsal) {

  public static Job of(Plan plan, Backend backend) {
    return new Job(backend, plan.tpcc(), plan.seed(), false);
  }

  public Job rehearsed() {
    return new Job(backend, tpcc, seed, true);
  }

  /** For an agent with so many of the backend's connections. */
  String toJson(int connections) {
    return WireJson.write(new Job(backend.forAgent(connections), tpcc, seed, rehearsal));
  }

  static Job fromJson(String json) {
    return WireJson.read(json, Job.class);
  }
}
