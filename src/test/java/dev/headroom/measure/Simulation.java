package dev.headroom.measure;

import dev.headroom.engine.Agent;
import dev.headroom.engine.SimulatedAgent;
import dev.headroom.plan.Plan;
import dev.headroom.plan.Plans;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.Decision;
import dev.headroom.stats.Interval;
import dev.headroom.tpcc.TpccWorkload;
import dev.headroom.workload.Mix;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs steps against a simulated queue, and keeps them. */
public final class Simulation implements StepObserver {
  public final List<Step> steps = new ArrayList<>();

  private final Plan plan;
  private final Mix mix;
  private final StepRunner runner;

  public Simulation(Plan plan, Agent agent) {
    this.plan = plan;
    this.mix = new TpccWorkload(Plans.tpcc(plan), plan.seed()).mix();
    this.runner =
        new StepRunner(
            new Feed(agent, mix.types().size(), 0, this),
            mix,
            plan.ramp().warmup(),
            plan.ramp().measure(),
            plan.cutoff(),
            false,
            1);
  }

  public static Simulation of(SimulatedAgent.Service service, String... overrides) {
    Plan plan = Plans.with(overrides);
    return new Simulation(plan, new SimulatedAgent(plan, service));
  }

  public Step run(int users) {
    return run(users, Duration.ofDays(1));
  }

  private Step run(int users, Duration allowance) {
    steps.add(runner.run(users, allowance, steps));
    return steps.get(steps.size() - 1);
  }

  public Cutoff search() {
    CutoffSearch search =
        new CutoffSearch(plan.ramp(), plan.cutoff().limitMs(), mix.pauseSeconds());
    while (search.next(steps) instanceof Decision.Measure next) {
      run(next.users(), next.allowance());
    }
    return search.standing(steps);
  }

  @Override
  public void closed(Interval interval, Position position) {}

  @Override
  public void waiting() {}
}
