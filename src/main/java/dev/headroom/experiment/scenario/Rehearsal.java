package dev.headroom.experiment.scenario;

import dev.headroom.analysis.diagnosis.RehearsalResult;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.load.Agent;
import dev.headroom.loadgenerator.Job;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRules;
import dev.headroom.result.step.Step;
import dev.headroom.search.ListedSteps;
import dev.headroom.search.StepChooser;
import dev.headroom.search.steps.History;
import dev.headroom.stats.SecondStats;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds how much load the generators carry. It has no database and saves nothing, so it needs no
 * trial.
 */
public final class Rehearsal implements StepObserver {
  private static final int DOUBLINGS = 3;
  private static final int MOST_BY_DEFAULT = 1_000_000;
  private static final int RATE_BY_DEFAULT = 100_000;
  private static final Duration WARMUP = Duration.ofSeconds(3);

  private final Testbed testbed;
  private final List<Step> steps = new ArrayList<>();

  public Rehearsal(Testbed testbed) {
    this.testbed = testbed;
  }

  /** Twice the top of the ramp, so that the generators are far from their limit in a run. */
  public static double usualTarget(Plan plan) {
    double top = plan.ramp().to();
    int usual = plan.ramp().by().hasUsers() ? MOST_BY_DEFAULT : RATE_BY_DEFAULT;
    return top == Ramp.MAX_LOAD ? usual : Math.min(2 * top, plan.workload().maxUsers());
  }

  /** Doubles the load up to the target, and stops at the first step that is not carried. */
  public RehearsalResult run(double target, Duration measure) {
    Plan plan = testbed.plan();
    Mix mix = testbed.workload().mix();
    LoadModel by = plan.ramp().by();
    Set<Double> loads = new LinkedHashSet<>();
    for (int halvings = DOUBLINGS; halvings > 0; halvings--) {
      loads.add(Math.max(by.least(), by.floor(target / (1 << halvings))));
    }
    loads.add(target);
    Ramp.Span warmup = new Ramp.Span(WARMUP, WARMUP);
    StepRules rules =
        new StepRules(mix, by, warmup, new Ramp.Span(measure, measure), plan.cutoff(), false, 1);
    RehearsalResult result = new RehearsalResult(steps, target, plan.cutoff().limits());
    StepChooser chooser =
        new ListedSteps(by, List.copyOf(loads), soFar -> soFar.stream().allMatch(result::carries));
    Job job = Job.of(plan, plan.backends().get(0)).as(Job.Purpose.REHEARSAL);
    Agent agent = testbed.generator().start(job, plan.seed(), this::waiting);
    LoadDriver driver = new LoadDriver(agent, mix.types().size(), by, 0, this);
    try {
      new MeasurementLoop(driver, rules, (step, held, standing) -> steps.add(step))
          .run(chooser, History.empty());
    } finally {
      driver.stop();
    }
    return result;
  }

  @Override
  public void closed(SecondStats stats, Position position) {
    testbed.progress().stepping(steps.size() + 1, position);
  }

  @Override
  public void waiting() {
    testbed.progress().throwIfCancelled();
  }
}
