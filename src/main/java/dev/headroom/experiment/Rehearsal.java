package dev.headroom.experiment;

import dev.headroom.analysis.RehearsalResult;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.generator.Generator;
import dev.headroom.generator.Job;
import dev.headroom.load.Agent;
import dev.headroom.measure.StepRules;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import dev.headroom.search.History;
import dev.headroom.search.ListedSteps;
import dev.headroom.stats.SecondStats;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The {@code rehearse} command: how much load the generators carry with no database. */
public final class Rehearsal implements MeasurementLoop.Store {
  private static final int DOUBLINGS = 3;
  private static final int MOST_BY_DEFAULT = 1_000_000;
  private static final int RATE_BY_DEFAULT = 100_000;
  private static final Duration WARMUP = Duration.ofSeconds(3);

  private final Plan plan;
  private final Mix mix;
  private final Progress progress;
  private final Cancellation cancellation;
  private final List<Step> steps = new ArrayList<>();

  public Rehearsal(Plan plan, Mix mix, Progress progress, Cancellation cancellation) {
    this.plan = plan;
    this.mix = mix;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  /** Twice the top of the ramp, so that the generators are far from their limit in a run. */
  public static double usualTarget(Plan plan) {
    double top = plan.ramp().to();
    int usual = plan.ramp().by() == LoadUnit.USERS ? MOST_BY_DEFAULT : RATE_BY_DEFAULT;
    return top == Ramp.MAX_LOAD ? usual : Math.min(2 * top, plan.workload().maxUsers());
  }

  /** Doubles the load up to the target, and stops at the first step that is not carried. */
  public RehearsalResult run(Generator generator, double target, Duration measure) {
    LoadUnit by = plan.ramp().by();
    List<Double> loads =
        IntStream.rangeClosed(0, DOUBLINGS)
            .mapToObj(
                n ->
                    n == DOUBLINGS
                        ? target
                        : Math.max(by.least(), by.floor(target / (1 << (DOUBLINGS - n)))))
            .distinct()
            .toList();
    StepRules rules =
        new StepRules(
            mix,
            by,
            new Ramp.Span(WARMUP, WARMUP),
            new Ramp.Span(measure, measure),
            plan.cutoff(),
            false,
            1);
    Agent agent =
        generator.start(
            Job.of(plan, plan.backends().get(0)).rehearsed(),
            plan.seed(),
            cancellation::throwIfRequested);
    RehearsalResult result = new RehearsalResult(steps, target, plan.cutoff().limits());
    try (MeasurementLoop loop = new MeasurementLoop(agent, 0, rules, this)) {
      loop.run(
          new ListedSteps(by, loads, soFar -> soFar.stream().allMatch(result::carries)),
          History.EMPTY);
    }
    return result;
  }

  @Override
  public void add(Step step, Cutoff standing) {
    steps.add(step);
  }

  @Override
  public void closed(SecondStats stats, Position position) {
    progress.stepping(steps.size() + 1, position);
  }

  @Override
  public void waiting() {
    cancellation.throwIfRequested();
  }
}
