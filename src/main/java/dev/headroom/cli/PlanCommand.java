package dev.headroom.cli;

import dev.headroom.fleet.Rig;
import dev.headroom.plan.Plan;
import dev.headroom.study.Preview;
import dev.headroom.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "plan",
    description = "Validate the workload, connect, and say what run would do. Changes nothing.",
    footer = {"  headroom plan study.yaml", "  headroom plan study.yaml --set tpcc.warehouses=500"})
final class PlanCommand extends WorkloadCommand {
  @Mixin private RigOptions rigOptions;

  @Override
  int execute(Plan plan, Workload workload) {
    try (Rig rig = rigOptions.open(plan, workload, headroom.progress, true)) {
      return new Preview(plan, workload, sites(plan, workload), rig, headroom::answer).show()
          ? ExitCode.DONE
          : ExitCode.FAILED;
    }
  }
}
