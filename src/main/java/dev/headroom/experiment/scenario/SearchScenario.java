package dev.headroom.experiment.scenario;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.estimator.Clients;
import dev.headroom.experiment.backend.ConnectedBackend;
import dev.headroom.experiment.instrument.LedgerCheck;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.experiment.trial.Scenario;
import dev.headroom.experiment.trial.Trial;
import dev.headroom.experiment.trial.TrialUsers;
import dev.headroom.loadgenerator.Job;
import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepRules;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.hold.HoldDuration;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import java.util.List;

/** Changes the load until the search has found the cutoff. */
public final class SearchScenario implements Scenario {
  private final ConnectedBackend connected;
  private final RunRecorder recorder;
  private boolean warmingUp;

  public SearchScenario(ConnectedBackend connected, RunRecorder recorder) {
    this.connected = connected;
    this.recorder = recorder;
  }

  @Override
  public Ramp.Span windows() {
    Ramp.Span steps = connected.plan().ramp().measure();
    return connected.plan().ramp().holds()
        ? new Ramp.Span(
            Comparators.min(steps.least(), HoldDuration.LONGEST_WINDOW),
            Comparators.max(steps.most(), HoldDuration.LONGEST_WINDOW))
        : steps;
  }

  /** Goes on from the saved steps, and again with the agents that are left if one is lost. */
  @Override
  public void play(Trial trial, Job job, Run.Setup setup) {
    Plan plan = connected.plan();
    StepRules rules = connected.stepRules(recorder.run().repeat());
    List<String> types = rules.mix().names();
    Clients clients =
        new Clients(rules.by(), rules.mix().pauseSeconds(), connected.backend().connections());
    CutoffSearch search =
        new CutoffSearch(
            new Question(plan.ramp(), plan.cutoff(), types, clients, setup.checkpoints()),
            recorder.measurements());
    History history = recorder.history(types);
    // A run of an earlier release, or one that was stopped at its very end, may need nothing more.
    if (!history.steps().isEmpty()) {
      recorder.update(run -> run.withCutoff(search.next(history).standing()));
    }
    MeasurementLoop.Store store = (step, held, standing) -> save(trial, step, held, standing);
    Backend.FirstWarmup warmup = connected.backend().firstWarmup();
    boolean warm = warmup.length().isZero();
    while (search.next(history) instanceof Decision.MoreLoad first) {
      TrialUsers users = new TrialUsers(trial, job);
      LoadDriver driver = users.driver();
      try {
        if (!warm) {
          warmingUp = true;
          driver.warmUp(requireNonNullElse(warmup.load(), first.load()), warmup.length());
          warmingUp = false;
          warm = !driver.broken();
        }
        new MeasurementLoop(driver, rules, store).run(search, history);
      } finally {
        users.stop();
      }
      connected.testbed().generator().awaitLostAgents(job, connected.progress()::throwIfCancelled);
    }
  }

  @Override
  public int step() {
    return warmingUp ? 0 : recorder.measurements() + 1;
  }

  private void save(Trial trial, Step step, boolean held, Cutoff standing) {
    if (step.counts().successes() == 0 && step.verdict() == Verdict.OVER) {
      // A server that is gone has no cutoff, and searching on would talk it down to none.
      LedgerCheck.recount(
          connected, "continue, as no transaction succeeded and the server does not answer");
    }
    trial.saveInstruments();
    recorder.add(step, held, standing);
    String backend = connected.backend().name();
    connected.progress().measured(backend, recorder.measurements(), step, held, standing);
  }
}
