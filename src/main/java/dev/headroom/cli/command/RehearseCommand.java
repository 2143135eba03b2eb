package dev.headroom.cli.command;

import dev.headroom.analysis.diagnosis.RehearsalResult;
import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.option.AgentOptions;
import dev.headroom.config.model.Plan;
import dev.headroom.config.schema.ValueType;
import dev.headroom.config.section.LoadSetting;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.scenario.Rehearsal;
import dev.headroom.loadgenerator.Workloads;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.report.RehearsalReport;
import dev.headroom.text.BadInputException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rehearse",
    description = "Run the users with no database, to see how many the generators can carry.",
    footer = "  headroom rehearse study.yaml --users 50k --agents vm1,vm2 --key fleet.key")
final class RehearseCommand extends WorkloadCommand {
  @Mixin private AgentOptions agentOptions;

  @Option(
      names = "--users",
      paramLabel = "N",
      description =
          "How many to reach. By default, twice the top of the ramp, or a million if it has none.")
  private @Nullable String users;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The rate to reach, in a workload by rate. With no top, 100,000 a second.")
  private @Nullable String rate;

  @Option(
      names = "--time",
      paramLabel = "DURATION",
      description = "For each of its four steps. By default, ${DEFAULT-VALUE}.")
  private String time = "10s";

  @Override
  public Integer call() {
    Plan plan = plan();
    LoadModel by = plan.ramp().by();
    String option = "--" + by.key();
    if ((by.hasUsers() ? rate : users) != null) {
      throw new BadInputException(
          "the workload is by %s, so give %s; or change it with --set ramp.by=..."
              .formatted(by.key(), option));
    }
    String given = by.hasUsers() ? users : rate;
    double target =
        given == null
            ? Rehearsal.usualTarget(plan)
            : LoadSetting.type(by, plan.workload().maxUsers()).parseOption(option, given);
    Duration measure = ValueType.SOME_SECONDS.parseOption("--time", time);
    if (by.hasUsers() && Workloads.of(plan.workload(), plan.seed()).mix().pauseSeconds() == 0) {
      throw new BadInputException(
          "users who never pause overload any generator when there is no database; rehearse with a pacing above 0");
    }
    try (Testbed testbed = agentOptions.open(plan, headroom.progress)) {
      RehearsalResult result = new Rehearsal(testbed).run(target, measure);
      headroom.answer(new RehearsalReport(result).terminal().stripTrailing());
      return result.reachedTarget() ? ExitCode.DONE : ExitCode.GATE_MISSED;
    }
  }
}
