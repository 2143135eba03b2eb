package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.config.model.Backend;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.data.DataManager;
import dev.headroom.workload.Dataset;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Test the data against the workload's consistency conditions.",
    footer = "  headroom check study.yaml")
final class CheckCommand extends WorkloadCommand {
  @Option(
      names = "--keep-values",
      description = "Show all values of the rows at fault, also private ones.")
  private boolean keepValues;

  private boolean consistent = true;

  @Override
  public Integer call() {
    new DataManager(new Testbed(plan(), headroom.progress)).check(this::show);
    headroom.answer(
        consistent
            ? "The data is consistent."
            : "The data is inconsistent; the first rows at fault are above. `load --reload` replaces it.");
    return consistent ? ExitCode.DONE : ExitCode.FAILED;
  }

  private void show(Backend backend, Dataset.Check finding) {
    consistent &= finding.brokenBy().isEmpty();
    answer(backend, (finding.brokenBy().isEmpty() ? "ok      " : "BROKEN  ") + finding.condition());
    finding.brokenBy().forEach(row -> headroom.answer("    " + (keepValues ? row.reveal() : row)));
  }
}
