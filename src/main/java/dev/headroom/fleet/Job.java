package dev.headroom.fleet;

import dev.headroom.plan.Backend;
import dev.headroom.plan.Plan;
import dev.headroom.plan.WorkloadPlan;
import java.util.List;

/**
 * All that an agent is told of a plan. It holds the backend's password, and none of its commands.
 *
 * @param rehearsal whether to draw each transaction's inputs and send them nowhere
 */
public record Job(Backend backend, WorkloadPlan workload, long seed, boolean rehearsal) {

  public static Job of(Plan plan, Backend backend) {
    return new Job(backend, plan.workload(), plan.seed(), false);
  }

  public Job rehearsed() {
    return new Job(backend, workload, seed, true);
  }

  /** For an agent with so many of the backend's connections. */
  String toJson(int connections) {
    return WireJson.write(
        new Job(backend.forAgent(connections, List.of()), workload.forAgent(), seed, rehearsal));
  }

  /** Only the agent's own jars count, whatever it is sent. */
  static Job fromJson(String json, List<String> drivers) {
    Job sent = WireJson.read(json, Job.class);
    return new Job(
        sent.backend.forAgent(sent.backend.connections(), drivers),
        sent.workload,
        sent.seed,
        sent.rehearsal);
  }
}
