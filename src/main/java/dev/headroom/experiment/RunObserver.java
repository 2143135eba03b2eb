package dev.headroom.experiment;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.db.BackendException;
import dev.headroom.experiment.ResultRecorder.RunId;
import dev.headroom.generator.Generator;
import dev.headroom.generator.Job;
import dev.headroom.load.Agent;
import dev.headroom.measure.StepObserver;
import dev.headroom.metrics.SecondListener;
import dev.headroom.random.Rng;
import dev.headroom.result.RunFinding;
import dev.headroom.result.Telemetry;
import dev.headroom.stats.SecondStats;
import dev.headroom.store.SecondLog;
import dev.headroom.telemetry.TelemetryCollector;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Starts one run's users, and passes each of their seconds to the ledger, the logs and the display.
 */
class RunObserver implements StepObserver {
  /** What a run is made with, once its backend is ready. */
  record Parts(
      Plan plan,
      Mix mix,
      ResultRecorder recorder,
      RunId runId,
      LedgerCheck ledger,
      RunLock lock,
      TelemetryCollector telemetry,
      Progress progress,
      SecondListener seconds,
      Cancellation cancellation) {
    Backend backend() {
      return plan.backends().get(runId.position());
    }
  }

  /** {@code firstSecond} is that of the whole run at which the agent's own count starts. */
  record Started(Agent agent, long firstSecond, long nanos) {}

  private final Parts run;
  private final SecondLog log;

  /** Of the step or the window of the hold that is being measured; 0 before the first. */
  int number;

  /** Whether an error that shows the workload to be broken ends the run. */
  boolean strict = true;

  /** When the run's second 0 would have begun, on the clock of this agent's seconds. */
  private long originNanos;

  RunObserver(Parts run) {
    this.run = run;
    this.log = run.recorder().secondLog(run.runId(), run.mix().names());
  }

  final Started start(Generator generator, Job job) {
    // Users who repeated an earlier run's inputs would find those very rows in the cache.
    long seed =
        Rng.of(
                run.plan().seed(),
                "repeat " + run.runId().repeat(),
                run.recorder().history(run.runId()).all().size())
            .nextLong();
    Agent agent = generator.start(job, seed, run.cancellation()::throwIfRequested);
    Started started =
        new Started(
            agent,
            Duration.between(run.recorder().result().started(), Instant.now()).toSeconds(),
            System.nanoTime());
    originNanos = started.nanos() - TimeUnit.SECONDS.toNanos(started.firstSecond());
    return started;
  }

  @Override
  public void closed(SecondStats stats, Position at) {
    run.ledger().count(stats);
    noteAnotherRun();
    log.append(number, at.phase(), at.load(), stats);
    run.progress().stepping(number, at);
    run.seconds()
        .closed(
            new SecondListener.Second(
                run.backend().name(),
                number,
                at.phase(),
                at.load(),
                run.mix().names(),
                stats.totals()));
    Optional<String> fatal = stats.totals().fatalError();
    if (fatal.isPresent() && strict) {
      throw new BackendException(run.backend(), fatal.get());
    }
  }

  private void noteAnotherRun() {
    RunFinding another = new RunFinding.AnotherRun();
    if (run.lock().sawAnother()
        && !run.recorder().run(run.runId()).allFindings().contains(another)) {
      run.progress().note("warning: " + run.backend().name() + ": " + another.message());
      run.recorder().update(run.runId(), saved -> saved.withFindings(List.of(another)));
    }
  }

  @Override
  public final void waiting() {
    run.cancellation().throwIfRequested();
    run.progress().waiting();
  }

  @Override
  public final Duration replicationLag() {
    return run.telemetry().replicationLag();
  }

  @Override
  public final Telemetry telemetry(long firstSecond, int seconds) {
    long from = originNanos + TimeUnit.SECONDS.toNanos(firstSecond);
    return run.telemetry().between(from, from + TimeUnit.SECONDS.toNanos(seconds));
  }
}
