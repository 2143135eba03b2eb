package dev.headroom.experiment.output;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.experiment.scenario.MeasurementLoop;
import dev.headroom.load.Agent;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRules;
import dev.headroom.random.Rng;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.search.ListedSteps;
import dev.headroom.search.steps.History;
import dev.headroom.stats.SecondStats;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.SecondLog;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Workload;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** For bench/run: saves three days of one ramp, made in simulated time, as a run would. */
public final class LongRun implements MeasurementLoop.Store, StepObserver {
  private static final int STEPS = 72 * 60 / 3;

  private RunRecorder recorder;
  private SecondLog log;
  private int step = 1;
  private long saving;

  private LongRun() {}

  public static void main(String[] args) throws IOException {
    new LongRun().run(Path.of(args[0]));
  }

  private void run(Path directory) throws IOException {
    Plan plan = Plans.with("ramp={warmup: 59s, max-warmup: 59s, max-measure: 2m}");
    Workload workload = new TpccWorkload(Plans.tpcc(plan), plan.seed());
    Mix mix = workload.mix();
    Rng random = Rng.of(1, "service", 0);
    Agent agent =
        new SimulatedAgent(
            plan, SimulatedAgent.Service.taking(() -> -0.05 * Math.log(1 - random.fraction())));
    try (ResultFolder folder = ResultFolder.create(directory)) {
      ResultRecorder all = new ResultRecorder(folder, ResultRecorder.blank(plan, workload, false));
      recorder = all.of(0, 1);
      log = recorder.secondLog(mix.names());
      Simulation.loop(agent, 0, StepRules.of(plan, mix, false, 1), this)
          .run(
              new ListedSteps(
                  ClosedLoop.USERS,
                  IntStream.rangeClosed(201, 200 + STEPS).asDoubleStream().boxed().toList(),
                  any -> true),
              History.empty());
      all.end(Result.Status.COMPLETE);
    }
    System.out.printf(
        Locale.ROOT,
        "result.json is %.1f MB%n",
        Files.size(directory.resolve(ResultFolder.RESULT)) / 1e6);
  }

  @Override
  public void add(Step taken, boolean held, Cutoff standing) {
    long before = bytesWritten();
    recorder.update(run -> run);
    recorder.add(taken, false, Cutoff.atLeast(ClosedLoop.USERS, Samples.users(taken)));
    saving += bytesWritten() - before;
    if (step % (STEPS / 4) == 0) {
      System.gc();
      System.out.printf(
          Locale.ROOT,
          "After %d hours: %d steps, %.1f MB written to save them, live heap %.1f MB%n",
          taken.endSecond() / 3600,
          step,
          saving / 1e6,
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
    }
    step++;
  }

  /** By this process, as Linux counts them. */
  private static long bytesWritten() {
    try {
      return Long.parseLong(
          Files.readString(Path.of("/proc/self/io")).replaceAll("(?s).*wchar: (\\d+).*", "$1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void closed(SecondStats interval, Position position) {
    log.append(step, position.phase(), position.load(), interval);
  }

  @Override
  public void waiting() {}

  /** As much as a real step has, since most of a result is these figures. */
  @Override
  public Telemetry telemetry(long firstSecond, int seconds) {
    return Samples.step(1, 1)
        .sessions("DATA_READ=8 LOCK=2 LOG=1 RUNNING=1 IDLE=30")
        .cpu(0.5, 0.1)
        .build()
        .telemetry();
  }
}
