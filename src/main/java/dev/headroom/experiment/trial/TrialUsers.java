package dev.headroom.experiment.trial;

import dev.headroom.experiment.output.Progress;
import dev.headroom.load.Agent;
import dev.headroom.loadgenerator.Job;
import dev.headroom.measure.LoadDriver;
import dev.headroom.measure.StepObserver;
import dev.headroom.metrics.SecondListener;
import dev.headroom.result.step.Phase;
import dev.headroom.result.step.Telemetry;
import dev.headroom.stats.SecondStats;
import dev.headroom.store.SecondLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The users of a trial, from one start to their stop. Each of their seconds goes to the
 * instruments, the logs and the display.
 */
public final class TrialUsers implements StepObserver {
  private final Trial trial;
  private final Progress progress;
  private final List<String> types;
  private final SecondLog log;
  private final long firstSecond;
  private final long startNanos;
  private final LoadDriver driver;

  /** Opens the pool, with no load on it yet. */
  public TrialUsers(Trial trial, Job job) {
    this.trial = trial;
    this.progress = trial.connected.progress();
    this.types = trial.connected.workload().mix().names();
    this.log = trial.recorder.secondLog(types);
    long seed = trial.recorder.freshSeed();
    Agent agent =
        trial.connected.testbed().generator().start(job, seed, progress::throwIfCancelled);
    this.firstSecond = trial.recorder.nextSecond();
    this.startNanos = System.nanoTime();
    this.driver = new LoadDriver(agent, types.size(), job.by(), firstSecond, this);
  }

  public LoadDriver driver() {
    return driver;
  }

  /** The second of the whole result in which these users started. */
  public long firstSecond() {
    return firstSecond;
  }

  /** When a second of the whole result begins, on the clock of {@link System#nanoTime}. */
  public long nanosAt(long second) {
    return startNanos + TimeUnit.SECONDS.toNanos(second - firstSecond);
  }

  public void stop() {
    driver.stop();
    trial.saveInstruments();
  }

  @Override
  public void closed(SecondStats stats, Position at) {
    drained(stats, at);
    Optional<String> fatal = stats.totals().fatalError();
    if (fatal.isPresent() && !trial.scenario.expectsErrors()) {
      throw trial.connected.refusal(fatal.get());
    }
  }

  /** The last seconds of a load must all reach the instruments, whatever errors are in them. */
  @Override
  public void drained(SecondStats stats, Position at) {
    trial.instruments.forEach(instrument -> instrument.second(stats));
    int step = trial.scenario.step();
    Phase phase = trial.scenario.phaseOf(at.phase());
    log.append(step, phase, at.load(), stats);
    trial.recorder.noteLogged(stats.second());
    progress.stepping(
        step,
        at.phase() == Phase.CHANGE ? at : new Position(at.load(), phase, at.soFar(), at.left()));
    String backend = trial.connected.backend().name();
    trial.live.closed(
        new SecondListener.Second(backend, step, phase, at.load(), types, stats.totals()));
  }

  @Override
  public void waiting() {
    progress.throwIfCancelled();
    progress.waiting();
  }

  @Override
  public Duration replicationLag() {
    return trial.telemetry.collector().replicationLag();
  }

  @Override
  public Telemetry telemetry(long from, int seconds) {
    return trial.telemetry.collector().between(nanosAt(from), nanosAt(from + seconds));
  }
}
