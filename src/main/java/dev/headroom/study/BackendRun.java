package dev.headroom.study;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.db.BackendException;
import dev.headroom.engine.Agent;
import dev.headroom.fleet.Generator;
import dev.headroom.fleet.Job;
import dev.headroom.measure.Feed;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRunner;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Plan;
import dev.headroom.result.Cutoff;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.IntervalLog;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.Verdict;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.Decision;
import dev.headroom.search.History;
import dev.headroom.stats.Interval;
import dev.headroom.telemetry.Observatory;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Rng;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One turn of one loaded backend: ramps the users until the search has its answer. */
final class BackendRun implements StepObserver, SearchLoop.Store {
  private final Plan plan;
  private final Backend backend;
  private final Mix mix;
  private final Journal journal;
  private final Journal.Turn turn;
  private final Progress progress;
  private final Cancellation cancellation;
  private final IntervalLog log;
  private final Bookkeeper bookkeeper;
  private final Observatory observatory;

  /** Of the step or the window of the hold that is being measured; 0 before the first. */
  private int number;

  private boolean warmed;
  private boolean stopping;

  /** When the run's second 0 would have begun, on the clock of this turn's seconds. */
  private long originNanos;

  BackendRun(
      Plan plan,
      Mix mix,
      Journal journal,
      Journal.Turn turn,
      Bookkeeper bookkeeper,
      Observatory observatory,
      Progress progress,
      Cancellation cancellation) {
    this.plan = plan;
    this.backend = plan.backends().get(turn.position());
    this.mix = mix;
    this.journal = journal;
    this.turn = turn;
    this.progress = progress;
    this.cancellation = cancellation;
    this.log = journal.intervalLog(turn, mix.names());
    this.bookkeeper = bookkeeper;
    this.observatory = observatory;
  }

  /**
   * Goes on from the turn's saved steps, and again with the agents that are left if one is lost.
   */
  void ramp(Generator generator, boolean embedded, Optional<Duration> checkpoints) {
    CutoffSearch search =
        new CutoffSearch(plan.ramp(), plan.cutoff(), mix.pauseSeconds(), checkpoints);
    History history = journal.history(turn);
    // A run of an earlier release, or one that was stopped at its very end, may need nothing more.
    Cutoff standing = search.standing(history, search.next(history));
    if (!history.steps().isEmpty()) {
      journal.update(turn, run -> run.withCutoff(standing));
    }
    while (search.next(journal.history(turn)) instanceof Decision.Load first) {
      Feed feed = start(generator);
      try {
        warm(feed, first.users());
        number = journal.history(turn).all().size() + 1;
        new SearchLoop(
                search,
                feed,
                new StepRunner(
                    feed,
                    mix,
                    plan.ramp().warmup(),
                    plan.ramp().measure(),
                    plan.cutoff(),
                    embedded,
                    turn.repeat()),
                this)
            .run(journal.history(turn));
      } finally {
        stopping = true;
        feed.stop();
        stopping = false;
        bookkeeper.save();
      }
      generator.awaitStrays(Job.of(plan, backend), cancellation::throwIfRequested);
    }
  }

  private Feed start(Generator generator) {
    // Users who repeated an earlier turn's inputs would find those very rows in the cache.
    long seed =
        Rng.of(plan.seed(), "repeat " + turn.repeat(), journal.history(turn).all().size())
            .nextLong();
    Agent agent = generator.start(Job.of(plan, backend), seed, cancellation::throwIfRequested);
    long clockOffset = Duration.between(journal.result().started(), Instant.now()).toSeconds();
    originNanos = System.nanoTime() - TimeUnit.SECONDS.toNanos(clockOffset);
    return new Feed(agent, mix.types().size(), clockOffset, this);
  }

  private void warm(Feed feed, int usersOfFirstStep) {
    if (!warmed && !backend.firstWarmup().isZero()) {
      feed.soak(
          requireNonNullElse(backend.firstWarmupUsers(), usersOfFirstStep), backend.firstWarmup());
      warmed = !feed.broken();
    }
  }

  @Override
  public void add(Step step, Cutoff standing) {
    keepLedger(step);
    journal.addStep(turn, step, standing);
    progress.stepFinished(backend.name(), number++, step);
  }

  @Override
  public void add(HoldWindow window, Cutoff standing) {
    keepLedger(window.step());
    journal.addWindow(turn, window, standing);
    progress.windowFinished(backend.name(), number++, window.step());
  }

  private void keepLedger(Step step) {
    if (step.committed() + step.rolledBack() == 0 && step.verdict() == Verdict.OVER) {
      // A server that is gone has no cutoff, and searching on would talk it down to none.
      bookkeeper.awaitServer("go on, as no transaction succeeded and the server does not answer");
    }
    bookkeeper.save();
  }

  @Override
  public void closed(Interval interval, Position at) {
    bookkeeper.count(interval);
    log.append(number, at.phase(), at.users(), interval);
    progress.stepping(number, at);
    // The last seconds of a load must all reach the ledger, whatever is in them.
    Optional<String> fatal = interval.totals().fatalError();
    if (fatal.isPresent() && !stopping) {
      throw new BackendException(backend, fatal.get());
    }
  }

  @Override
  public void waiting() {
    cancellation.throwIfRequested();
    progress.waiting();
  }

  @Override
  public Telemetry telemetry(long firstSecond, int seconds) {
    long from = originNanos + TimeUnit.SECONDS.toNanos(firstSecond);
    return observatory.between(from, from + TimeUnit.SECONDS.toNanos(seconds));
  }
}
