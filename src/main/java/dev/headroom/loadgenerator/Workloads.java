package dev.headroom.loadgenerator;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.TpccPlan;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.workload.Workload;
import dev.headroom.workload.custom.CustomWorkload;
import dev.headroom.workload.tpcc.TpccWorkload;

/** Builds the workload that a plan describes, on a console and on an agent alike. */
public final class Workloads {
  private Workloads() {}

  public static Workload of(WorkloadPlan plan, long seed) {
    return plan instanceof CustomPlan custom
        ? new CustomWorkload(custom, seed)
        : new TpccWorkload((TpccPlan) plan, seed);
  }
}
