package dev.headroom.cli;

import dev.headroom.custom.CustomWorkload;
import dev.headroom.fleet.Generator;
import dev.headroom.fleet.LocalGenerator;
import dev.headroom.plan.Backend;
import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.Plan;
import dev.headroom.plan.PlanReader;
import dev.headroom.plan.TpccPlan;
import dev.headroom.plan.WorkloadPlan;
import dev.headroom.study.Sites;
import dev.headroom.tpcc.TpccWorkload;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** A command that reads a workload file. */
abstract class WorkloadCommand implements Callable<Integer> {
  @ParentCommand Headroom headroom;

  @Parameters(paramLabel = "FILE", description = "The workload file.")
  private Path file;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Override a setting, such as ramp.to=2000. Repeatable.")
  private List<String> overrides = new ArrayList<>();

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "Take only this backend. Repeatable.")
  private List<String> backends = new ArrayList<>();

  @Override
  public final Integer call() {
    Plan plan =
        PlanReader.read(file, overrides, headroom.surroundings.environment()).only(backends);
    return execute(plan, workload(plan.workload(), plan.seed()));
  }

  /** An agent makes its own in the same way. */
  static Workload workload(WorkloadPlan plan, long seed) {
    return plan instanceof CustomPlan custom
        ? new CustomWorkload(custom, seed)
        : new TpccWorkload((TpccPlan) plan, seed);
  }

  abstract int execute(Plan plan, Workload workload);

  final Sites sites(Plan plan, Workload workload) {
    return sites(plan, workload, new LocalGenerator(workload));
  }

  final Sites sites(Plan plan, Workload workload, Generator generator) {
    return new Sites(
        plan, workload, generator, headroom.progress, headroom.surroundings.cancellation());
  }

  final void answer(Backend backend, String text) {
    headroom.answer(backend.name() + ": " + text);
  }
}
