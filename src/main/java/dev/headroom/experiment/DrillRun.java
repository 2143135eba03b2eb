package dev.headroom.experiment;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.DrillPlan;
import dev.headroom.db.BackendException;
import dev.headroom.generator.Generator;
import dev.headroom.generator.Job;
import dev.headroom.measure.DrillJudge;
import dev.headroom.measure.DrillSecond;
import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepRules;
import dev.headroom.measure.StepRunner;
import dev.headroom.result.Drill;
import dev.headroom.result.Step;
import dev.headroom.stats.SecondStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * One drill of one loaded backend. It has a step before the first event, and one from each event to
 * the next.
 */
final class DrillRun extends RunObserver {
  private final Parts run;
  private final DrillPlan drill;
  private final StepRules rules;
  private final Set<String> onReplicas;
  private final List<DrillSecond> seconds = new ArrayList<>();

  /** The measured seconds, as intervals.csv counts them. */
  private long first;

  private long end;

  DrillRun(Parts run, boolean embedded) {
    super(run);
    this.run = run;
    this.drill = requireNonNull(run.plan().drill());
    this.rules = StepRules.of(run.plan(), run.mix(), embedded, run.runId().repeat());
    this.onReplicas =
        run.backend().replicas().isEmpty() ? Set.of() : run.plan().workload().onReplicas();
  }

  /** However it ends, the events that have begun are saved. */
  void hold(Generator generator, Job job) {
    Started started = start(generator, job.drilled());
    LoadDriver driver =
        new LoadDriver(
            started.agent(), run.mix().types().size(), rules.by(), started.firstSecond(), this);
    DrillEvents events = new DrillEvents(run);
    try (events) {
      try {
        long warmup =
            driver.begin(drill.load().value())
                + run.backend().firstWarmup().length().plus(rules.warmup().least()).toSeconds();
        first = started.firstSecond() + warmup;
        end = first + drill.duration().toSeconds();
        events.schedule(drill.events(), started.nanos() + TimeUnit.SECONDS.toNanos(warmup));
        measure(driver, warmup, events);
      } finally {
        end =
            Math.min(
                end,
                started.firstSecond()
                    + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started.nanos()));
        strict = false;
        driver.stop();
        run.ledger().save();
      }
      events.awaitCommands();
    } finally {
      save(events);
    }
  }

  private void measure(LoadDriver driver, long warmup, DrillEvents events) {
    StepRunner runner = new StepRunner(driver, rules);
    List<Long> ends =
        Stream.concat(
                drill.events().stream().map(event -> event.at().toSeconds() - DrillJudge.LEAD),
                Stream.of(drill.duration().toSeconds()))
            .toList();
    for (long to : ends) {
      number++;
      Step step =
          runner.observe(
              drill.load().value(),
              number == 1 ? warmup : 0,
              to - seconds.size(),
              drill.duration().minusSeconds(to));
      // From here on, an event may break statements, and the next one mend them.
      strict = false;
      run.ledger().save();
      run.recorder().addStep(run.runId(), step, run.recorder().run(run.runId()).cutoff());
      if (driver.broken()) {
        throw new BackendException(
            run.backend(),
            "an agent was lost, and with it a part of the load; see why, and run the drill again");
      }
      save(events);
    }
  }

  @Override
  public void closed(SecondStats stats, Position at) {
    if (stats.second() >= first && stats.second() < end && !stats.incomplete()) {
      seconds.add(DrillSecond.of(stats.totals(), rules, onReplicas));
    }
    super.closed(stats, at);
  }

  private void save(DrillEvents events) {
    List<Drill> drills =
        new DrillJudge(seconds, drill.events())
            .drills(run.runId().repeat(), first, events.endings());
    run.recorder().update(run.runId(), saved -> saved.withDrills(drills));
  }
}
