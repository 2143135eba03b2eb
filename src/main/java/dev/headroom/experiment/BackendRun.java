package dev.headroom.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.experiment.ResultRecorder.RunId;
import dev.headroom.generator.Generator;
import dev.headroom.generator.Job;
import dev.headroom.measure.StepRules;
import dev.headroom.result.Cutoff;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.Decision;
import dev.headroom.search.History;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.Optional;

/** One run of one loaded backend: ramps the users until the search has its answer. */
final class BackendRun extends RunObserver implements MeasurementLoop.Store {
  private final Plan plan;
  private final Backend backend;
  private final Mix mix;
  private final ResultRecorder recorder;
  private final RunId runId;
  private final Progress progress;
  private final Cancellation cancellation;
  private final LedgerCheck ledger;
  private boolean warmed;

  BackendRun(Parts run) {
    super(run);
    this.plan = run.plan();
    this.backend = run.backend();
    this.mix = run.mix();
    this.recorder = run.recorder();
    this.runId = run.runId();
    this.progress = run.progress();
    this.cancellation = run.cancellation();
    this.ledger = run.ledger();
  }

  /** Goes on from its saved steps, and again with the agents that are left if one is lost. */
  void ramp(Generator generator, Job job, boolean embedded, Optional<Duration> checkpoints) {
    CutoffSearch search =
        new CutoffSearch(plan.ramp(), plan.cutoff(), mix.pauseSeconds(), checkpoints);
    History history = recorder.history(runId);
    // A run of an earlier release, or one that was stopped at its very end, may need nothing more.
    Cutoff standing = search.standing(history, search.next(history));
    if (!history.steps().isEmpty()) {
      recorder.update(runId, run -> run.withCutoff(standing));
    }
    while (search.next(recorder.history(runId)) instanceof Decision.Load first) {
      Started started = start(generator, job);
      MeasurementLoop loop =
          new MeasurementLoop(
              started.agent(),
              started.firstSecond(),
              StepRules.of(plan, mix, embedded, runId.repeat()),
              this);
      try {
        if (!warmed && !backend.firstWarmup().length().isZero()) {
          warmed =
              loop.warmUp(
                  requireNonNullElse(backend.firstWarmup().load(), first.load()),
                  backend.firstWarmup().length());
        }
        number = recorder.history(runId).all().size() + 1;
        loop.run(search, recorder.history(runId));
      } finally {
        // The last seconds of a load must all reach the ledger, whatever is in them.
        strict = false;
        loop.close();
        strict = true;
        ledger.save();
      }
      generator.awaitLostAgents(job, cancellation::throwIfRequested);
    }
  }

  @Override
  public void add(Step step, Cutoff standing) {
    keepLedger(step);
    recorder.addStep(runId, step, standing);
    progress.stepFinished(backend.name(), number++, step);
  }

  @Override
  public void add(HoldWindow window, Cutoff standing) {
    keepLedger(window.step());
    recorder.addWindow(runId, window, standing);
    progress.windowFinished(backend.name(), number++, window.step());
  }

  private void keepLedger(Step step) {
    if (step.committed() + step.rolledBack() == 0 && step.verdict() == Verdict.OVER) {
      // A server that is gone has no cutoff, and searching on would talk it down to none.
      ledger.awaitServer("continue, as no transaction succeeded and the server does not answer");
    }
    ledger.save();
  }
}
