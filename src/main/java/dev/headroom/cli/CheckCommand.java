package dev.headroom.cli;

import dev.headroom.plan.Plan;
import dev.headroom.workload.Workload;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Test the data against the workload's consistency conditions.",
    footer = "  headroom check study.yaml")
final class CheckCommand extends WorkloadCommand {
  private boolean broken;

  @Override
  int execute(Plan plan, Workload workload) {
    sites(plan, workload)
        .check(
            (backend, finding) -> {
              broken |= !finding.brokenBy().isEmpty();
              answer(
                  backend,
                  (finding.brokenBy().isEmpty() ? "ok      " : "BROKEN  ") + finding.condition());
              finding.brokenBy().forEach(row -> headroom.answer("    " + row));
            });
    headroom.answer(
        broken
            ? "The data is inconsistent; the first rows at fault are above. `load --reload` replaces it."
            : "The data is consistent.");
    return broken ? ExitCode.FAILED : ExitCode.DONE;
  }
}
