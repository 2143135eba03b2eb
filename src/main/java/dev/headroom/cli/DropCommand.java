package dev.headroom.cli;

import dev.headroom.config.model.Plan;
import dev.headroom.workload.Workload;
import picocli.CommandLine.Command;

@Command(
    name = "drop",
    description = "Remove the tables and procedures that Headroom created.",
    footer = "  headroom drop study.yaml --backend ssd")
final class DropCommand extends WorkloadCommand {
  @Override
  int execute(Plan plan, Workload workload) {
    manager(plan, workload).drop(this::answer);
    return ExitCode.DONE;
  }
}
