package dev.headroom.cli;

import dev.headroom.fleet.Rig;
import dev.headroom.plan.BadPlanException;
import dev.headroom.plan.Options;
import dev.headroom.plan.Plan;
import dev.headroom.report.RehearsalReport;
import dev.headroom.study.Rehearsal;
import dev.headroom.workload.Workload;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rehearse",
    description = "Drive the users against no database, to see how many the rig can carry.",
    footer = "  headroom rehearse study.yaml --users 50k --agents vm1,vm2 --key fleet.key")
final class RehearseCommand extends WorkloadCommand {
  @Mixin private RigOptions rigOptions;

  @Option(
      names = "--users",
      paramLabel = "N",
      description =
          "How many to reach. By default, twice the top of the ramp, or a million if it has none.")
  private @Nullable String users;

  @Option(
      names = "--time",
      paramLabel = "DURATION",
      description = "For each of its four steps. By default, ${DEFAULT-VALUE}.")
  private String time = "10s";

  @Override
  int execute(Plan plan, Workload workload) {
    int target =
        users == null ? Rehearsal.usualTarget(plan) : Options.users("--users", users, plan);
    Duration measure = Options.seconds("--time", time);
    if (workload.mix().pauseSeconds() == 0) {
      throw new BadPlanException(
          "users who never pause fill any rig when there is no database; rehearse with a pacing above 0");
    }
    try (Rig rig = rigOptions.open(plan, workload, headroom.progress, false)) {
      RehearsalReport report =
          new Rehearsal(
                  plan, workload.mix(), headroom.progress, headroom.surroundings.cancellation())
              .run(rig.generator(), target, measure);
      headroom.answer(report.terminal().stripTrailing());
      return report.carried() == target ? ExitCode.DONE : ExitCode.GATE_MISSED;
    }
  }
}
