package dev.headroom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.fleet.Rig;
import dev.headroom.plan.BadPlanException;
import dev.headroom.plan.Plan;
import dev.headroom.report.Gate;
import dev.headroom.report.Report;
import dev.headroom.result.Result;
import dev.headroom.result.Saved;
import dev.headroom.study.Study;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Load the data if it is absent, ramp the users, and find each backend's cutoff.",
    footer = {
      "  headroom run study.yaml",
      "  headroom run study.yaml --backend ssd --set ramp.to=2000 --out results/ssd",
      "  headroom run study.yaml --backend ssd --set ramp.to=2000 --resume results/ssd",
      "  headroom run study.yaml --agents vm1,vm2 --key fleet.key"
    })
final class RunCommand extends WorkloadCommand {
  @Mixin private GateOptions gateOptions;
  @Mixin private RigOptions rigOptions;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the result goes. By default, results/<name>-<UTC time>.")
  private @Nullable Path out;

  @Option(names = "--reload", description = "Replace the data that Headroom loaded before.")
  private boolean reload;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description = "Go on from the last finished step of the run in this folder.")
  private @Nullable Path resume;

  @Override
  int execute(Plan plan, Workload workload) {
    if (resume != null && (out != null || reload)) {
      throw new BadPlanException(
          "--resume goes on with a run as it was started, in its own folder; leave out --out and --reload");
    }
    gateOptions.check();
    Path directory =
        requireNonNullElse(resume, requireNonNullElse(out, Results.newFolder(plan.name())));
    Result result;
    try (Rig rig = rigOptions.open(plan, workload, headroom.progress, true)) {
      Study study =
          new Study(plan, workload, rig, headroom.progress, headroom.surroundings.cancellation());
      result =
          resume != null ? study.resume(directory) : study.run(directory, reload, Headroom.VERSION);
    }
    headroom.progress.note("");
    List<Gate> gates = Gate.expectations(result, gateOptions.proof());
    headroom.answer(
        new Report(List.of(Saved.of(result))).terminal()
            + Gate.terminal(gates)
            + "Saved in "
            + directory
            + "; open "
            + Report.HTML_FILE
            + " there.");
    int exitCode = gateOptions.conclude(result, gates, result.trustworthy());
    return result.status() == Result.Status.INTERRUPTED ? ExitCode.INTERRUPTED : exitCode;
  }
}
