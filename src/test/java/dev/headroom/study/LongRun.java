package dev.headroom.study;

import dev.headroom.engine.Agent;
import dev.headroom.engine.SimulatedAgent;
import dev.headroom.measure.Feed;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRunner;
import dev.headroom.plan.Plan;
import dev.headroom.plan.Plans;
import dev.headroom.result.Cutoff;
import dev.headroom.result.IntervalLog;
import dev.headroom.result.Result;
import dev.headroom.result.ResultFolder;
import dev.headroom.result.Samples;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.stats.Interval;
import dev.headroom.tpcc.TpccWorkload;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Rng;
import dev.headroom.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** For bench/run: saves three days of one ramp, made in simulated time, as a run would. */
public final class LongRun implements StepObserver {
  private static final int STEPS = 72 * 60 / 3;

  private IntervalLog log;
  private int step;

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
    StepRunner runner =
        new StepRunner(
            new Feed(agent, mix.types().size(), 0, this),
            mix,
            plan.ramp().warmup(),
            plan.ramp().measure(),
            plan.cutoff(),
            false,
            1);
    Journal.Turn turn = new Journal.Turn(0, 1);
    try (ResultFolder folder = ResultFolder.create(directory)) {
      Journal journal = new Journal(folder, Journal.blank(plan, workload, false, "bench"));
      log = journal.intervalLog(turn, mix.names());
      long saving = 0;
      for (step = 1; step <= STEPS; step++) {
        Step taken = runner.run(200 + step, Duration.ofDays(1), journal.steps(turn));
        long before = bytesWritten();
        journal.update(turn, run -> run);
        journal.addStep(turn, taken, Cutoff.atLeast(taken.users()));
        saving += bytesWritten() - before;
        if (step % (STEPS / 4) == 0) {
          System.gc();
          System.out.printf(
              Locale.ROOT,
              "After %d hours: %d steps, %.1f MB written to save them, live heap %.1f MB%n",
              (long) (taken.firstSecond() + taken.seconds()) / 3600,
              step,
              saving / 1e6,
              ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
        }
      }
      journal.end(Result.Status.COMPLETE);
    }
    System.out.printf(
        Locale.ROOT,
        "result.json is %.1f MB%n",
        Files.size(directory.resolve(ResultFolder.RESULT)) / 1e6);
  }

  /** By this process, as Linux counts them. */
  private static long bytesWritten() throws IOException {
    return Long.parseLong(
        Files.readString(Path.of("/proc/self/io")).replaceAll("(?s).*wchar: (\\d+).*", "$1"));
  }

  @Override
  public void closed(Interval interval, Position position) {
    log.append(step, position.phase(), position.users(), interval);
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
