package dev.headroom.measure;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Ramp;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Counts;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.ProcessUsage;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;

/**
 * Holds one run's saved measurements against another rule, from their logged seconds. Not
 * thread-safe.
 */
public final class SavedStepJudge {
  private final StepJudge judge;

  private final Duration measure;
  private final LongFunction<Totals> seconds;

  /** It asks for the {@code seconds} in the order of the measurements that it is given. */
  public SavedStepJudge(
      Ramp ramp,
      CutoffRule rule,
      List<String> types,
      boolean embedded,
      LongFunction<Totals> seconds) {
    this.judge = new StepJudge(rule, types, ramp.by(), embedded);
    this.measure = ramp.measure().least();
    this.seconds = seconds;
  }

  public Step step(Step saved) {
    SecondsWindow window =
        read(saved, judge.window(Math.min(measure.toSeconds(), Math.round(saved.seconds()))));
    Ruling ruling = ruleOnDatabase(saved, window);
    return ruled(saved, window, ruling, ruling.verdict());
  }

  public Step window(Step saved) {
    SecondsWindow window = read(saved, judge.window(saved.endSecond() - saved.firstSecond()));
    return ruled(saved, window, ruleOnDatabase(saved, window), Verdict.INCONCLUSIVE);
  }

  private SecondsWindow read(Step saved, SecondsWindow window) {
    // Where the longest wait is unknown, a window in which nothing ended was stalled.
    double waitedMs =
        requireNonNullElse(
            saved.audit().longestWaitMs(),
            saved.tps() == 0 && saved.verdict() == Verdict.OVER
                ? Duration.ofDays(1).toMillis()
                : 0.0);
    for (long number = saved.firstSecond(); number < saved.endSecond(); number++) {
      window.add(
          new SecondStats(number, seconds.apply(number), Duration.ofMillis(Math.round(waitedMs))));
    }
    Audit audit = saved.audit();
    window
        .totals()
        .recordUsage(
            new ProcessUsage(
                Math.round(audit.generatorCpu() * saved.seconds() * 1e6),
                Math.round(audit.gcPauseMs() * 1e3),
                Math.round(audit.frozenMs() * 1e3)));
    return window;
  }

  private Ruling ruleOnDatabase(Step saved, SecondsWindow window) {
    return judge.ruleOnFailures(outcomes(saved)).orElseGet(() -> judge.ruleOnResponse(window));
  }

  /** A generator that was good enough for one limit may not be for a shorter one. */
  private Step ruled(Step saved, SecondsWindow window, Ruling ofDatabase, Verdict forGenerator) {
    GeneratorCheck check = judge.generator();
    Ruling ruling =
        check
            .lateness("the generator", saved.audit().lagMs(), Limit::metric)
            .or(() -> check.fault(window, forGenerator))
            .map(Ruling::invalid)
            .orElse(judge.withLag(ofDatabase, saved.telemetry()));
    return saved.ruled(saved.isValid() ? ruling : saved.ruling(), judge.figures(window));
  }

  private Totals outcomes(Step saved) {
    Totals totals = new Totals(judge.types().size());
    saved
        .transactions()
        .forEach(
            (name, figures) -> {
              Failure error = requireNonNullElse(figures.error(), saved.mainError());
              Counts counts = figures.counts();
              Tally tally = totals.type(judge.types().indexOf(name));
              tally.addOutcomes(Outcome.COMMITTED, counts.successes());
              tally.addOutcomes(
                  saved.isOverBy(Ruling.OverBy.TIMEOUTS) ? Outcome.TIMED_OUT : Outcome.FAILED,
                  counts.failed());
              tally.addOutcomes(Outcome.UNFINISHED, counts.unfinished());
              tally.failures().record(error, counts.failures().hits());
            });
    return totals;
  }
}
