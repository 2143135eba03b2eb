package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.option.AgentOptions;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.data.DataManager;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "load",
    description =
        "Create and fill the tables. A complete load is kept, and an unfinished one repaired.",
    footer = {"  headroom load study.yaml", "  headroom load study.yaml --backend ssd --reload"})
final class LoadCommand extends WorkloadCommand {
  @Option(names = "--reload", description = "Replace the data that Headroom loaded before.")
  private boolean reload;

  @Mixin private AgentOptions agentOptions;

  @Override
  public Integer call() {
    try (Testbed testbed = agentOptions.open(planToLoad(reload, false), headroom.progress)) {
      new DataManager(testbed).load(reload, this::answer);
    }
    tellHowToDrop();
    return ExitCode.DONE;
  }
}
