package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.option.AgentOptions;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.preflight.PlanReport;
import dev.headroom.experiment.preflight.Preflight;
import dev.headroom.experiment.preflight.Readiness;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "plan",
    description = "Validate the workload, connect, and say what run would do. Changes nothing.",
    footer = {"  headroom plan study.yaml", "  headroom plan study.yaml --set tpcc.warehouses=500"})
final class PlanCommand extends WorkloadCommand {
  @Mixin private AgentOptions agentOptions;

  @Override
  public Integer call() {
    Plan plan = planToLoad(false, false);
    boolean ready = true;
    try (Testbed testbed = agentOptions.open(plan, headroom.progress)) {
      Preflight preflight = new Preflight(testbed);
      preflight.requireMonitors();
      PlanReport report = new PlanReport(testbed, headroom::answer);
      report.showWorkload(testbed.generator().agents());
      for (Backend backend : plan.backends()) {
        Readiness readiness = preflight.inspect(backend);
        report.showBackend(readiness);
        ready &= readiness.problems().isEmpty();
      }
    }
    headroom.answer("");
    headroom.answer(
        ready
            ? "Nothing was found that would stop a run."
            : "A run would stop at the problems above.");
    return ready ? ExitCode.DONE : ExitCode.FAILED;
  }
}
