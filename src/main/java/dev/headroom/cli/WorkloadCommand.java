package dev.headroom.cli;

import dev.headroom.config.PlanReader;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.experiment.BackendManager;
import dev.headroom.experiment.Workloads;
import dev.headroom.generator.Generator;
import dev.headroom.generator.LocalGenerator;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads a workload file. */
abstract class WorkloadCommand extends Subcommand {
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
    Plan plan = PlanReader.read(file, overrides, headroom.process.environment()).only(backends);
    return execute(plan, Workloads.of(plan.workload(), plan.seed()));
  }

  abstract int execute(Plan plan, Workload workload);

  final BackendManager manager(Plan plan, Workload workload) {
    return manager(plan, workload, new LocalGenerator(workload));
  }

  final BackendManager manager(Plan plan, Workload workload, Generator generator) {
    return new BackendManager(
        plan, workload, generator, headroom.progress, headroom.process.cancellation());
  }

  final void answer(Backend backend, String text) {
    headroom.answer(backend.name() + ": " + text);
  }
}
