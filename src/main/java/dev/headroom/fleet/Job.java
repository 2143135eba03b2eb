package dev.headroom.fleet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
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
    try {
      return mapper()
          .writeValueAsString(new Job(backend.forAgent(connections), tpcc, seed, rehearsal));
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** No constant, which would cost a fifth of a second to a load without agents. */
  private static ObjectMapper mapper() {
    return new ObjectMapper().registerModule(new JavaTimeModule());
  }

  static Job fromJson(String json) {
    try {
      return mapper().readValue(json, Job.class);
    } catch (JsonProcessingException e) {
      // The parser's message could quote the password.
      throw new FleetException(
          "it cannot read the plan; give it the very jar that the console has");
    }
  }
}
