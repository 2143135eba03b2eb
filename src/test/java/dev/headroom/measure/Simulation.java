package dev.headroom.measure;

import dev.headroom.config.Plans;
import dev.headroom.config.model.Plan;
import dev.headroom.experiment.scenario.MeasurementLoop;
import dev.headroom.load.Agent;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Samples;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.ListedSteps;
import dev.headroom.search.steps.History;
import dev.headroom.stats.SecondStats;
import dev.headroom.workload.Mix;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs steps against a simulated queue, and keeps them. */
public final class Simulation implements MeasurementLoop.Store, StepObserver {
  public final List<Step> steps = new ArrayList<>();

  public final List<HoldWindow> hold = new ArrayList<>();
  private Cutoff standing;
  private final Plan plan;
  private final Mix mix;
  private final MeasurementLoop loop;

  public Simulation(Plan plan, Agent agent) {
    this(plan, agent, 0, false);
  }

  /** As if the database shared the generator's process. */
  public static Simulation embedded(Plan plan, Agent agent) {
    return new Simulation(plan, agent, 0, true);
  }

  /** As a run that was stopped after so many windows of the hold, and resumed ten minutes later. */
  public Simulation resumedAfter(int windows, SimulatedAgent.Service service) {
    Step last = hold.get(windows - 1).step();
    Simulation resumed =
        new Simulation(plan, new SimulatedAgent(plan, service), last.endSecond() + 600, false);
    resumed.steps.addAll(steps);
    resumed.hold.addAll(hold.subList(0, windows));
    return resumed;
  }

  private Simulation(Plan plan, Agent agent, long clockOffset, boolean embedded) {
    this.plan = plan;
    this.mix = new TpccWorkload(Plans.tpcc(plan), plan.seed()).mix();
    this.loop = loop(agent, clockOffset, StepRules.of(plan, mix, embedded, 1), this);
  }

  /** The loop of a run, with one object that both hears its seconds and keeps its steps. */
  public static <T extends MeasurementLoop.Store & StepObserver> MeasurementLoop loop(
      Agent agent, long clockOffset, StepRules rules, T keeper) {
    int types = rules.mix().types().size();
    return new MeasurementLoop(
        new LoadDriver(agent, types, rules.by(), clockOffset, keeper), rules, keeper);
  }

  public static Simulation of(SimulatedAgent.Service service, String... overrides) {
    Plan plan = Plans.with(overrides);
    return new Simulation(plan, new SimulatedAgent(plan, service));
  }

  public Step run(double users) {
    loop.run(
        new ListedSteps(
            plan.ramp().by(), Collections.nCopies(steps.size() + 1, users), any -> true),
        history());
    return steps.get(steps.size() - 1);
  }

  /** The loop of a real run, with its hold and its budget. */
  public Cutoff search() {
    return search(Optional.empty());
  }

  public Cutoff search(Optional<Duration> checkpoints) {
    loop.run(
        new CutoffSearch(plan.ramp(), plan.cutoff(), mix.pauseSeconds(), checkpoints), history());
    return standing;
  }

  /** As it would be saved. */
  public BackendResult backend() {
    BackendResult empty = Samples.backend("a", standing);
    return new BackendResult("a", empty.given(), standing, steps, hold, empty.runs());
  }

  public History history() {
    return new History(steps, hold);
  }

  public double minutes() {
    return history().all().stream().mapToLong(each -> each.period().elapsedSeconds()).sum() / 60.0;
  }

  @Override
  public void add(Step step, HoldWindow window, Cutoff known) {
    if (window == null) {
      steps.add(step);
    } else {
      hold.add(window);
    }
    standing = known;
  }

  @Override
  public void closed(SecondStats interval, Position position) {}

  @Override
  public void waiting() {}
}
