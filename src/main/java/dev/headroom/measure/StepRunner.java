package dev.headroom.measure;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Phase;
import dev.headroom.result.Rounding;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import dev.headroom.result.TransactionFigures;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Series;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a step: changes the load, lets it settle, and measures until the verdict is clear. */
public final class StepRunner {
  private static final int SLICES_PER_WARMUP = 12;
  private static final int MAX_WARMUP_SLICES = 240;
  private static final int SLICES_PER_WINDOW = 24;

  /** A trend smaller than this share of the level is not worth waiting for. */
  private static final double THROUGHPUT_DRIFT = 0.03;

  private static final double RESPONSE_DRIFT = 0.10;

  /** A longer stretch, which wanders more by chance. */
  private static final double WINDOW_DRIFT = 0.25;

  private record Warmup(long seconds, @Nullable Boolean settled) {}

  private final LoadDriver driver;
  private final Ramp.Span warmup;
  private final Ramp.Span measure;
  private final Judge judge;
  private final Auditor auditor;
  private final int repeat;
  private final double pauseSeconds;

  /** Null until the load has been held. */
  private @Nullable Replay replay;

  public StepRunner(LoadDriver driver, StepRules rules) {
    this.driver = driver;
    this.warmup = rules.warmup();
    this.measure = rules.measure();
    this.judge = new Judge(rules.cutoff(), rules.mix().names(), rules.embedded());
    this.auditor = new Auditor(rules.mix(), rules.embedded());
    this.repeat = rules.repeat();
    this.pauseSeconds = rules.mix().pauseSeconds();
  }

  /**
   * The load is unchanged until the window's last second has closed, and stays on afterwards.
   * Neither phase goes beyond its least length if that would pass the {@code allowance}.
   */
  public Step run(int users, Duration allowance, List<Step> earlier) {
    long start = driver.secondsSeen();
    long deadline = start + allowance.toSeconds();
    driver.change(users, warmup.least().plus(measure.least()));
    Warmup warmed = warmUp(deadline - measure.least().toSeconds());
    Window window = measure(deadline);
    if (passesOnASlope(window)) {
      warmed = new Warmup(warmed.seconds(), false);
    }
    return describe(
        users, warmed, window, judge.rule(window), driver.secondsSeen() - start, earlier);
  }

  /**
   * Measures one window of the hold. The first has a warm-up, and each later one begins with the
   * second after the one before.
   *
   * @param left the least time that the hold needs after this window
   */
  public HoldWindow hold(int users, Duration length, Duration left, List<Step> earlier) {
    long start = driver.secondsSeen();
    Window warming = window(length.toSeconds());
    if (replay == null) {
      replay = new Replay(judge, pauseSeconds);
      Duration rest = length.plus(left);
      driver.change(users, rest.plus(warmup.least()));
      replay.begin(users, 1, earlier);
      follow(replay, warming, Phase.WARMUP, warmup.least().toSeconds(), rest);
    } else {
      driver.adjust(users);
    }
    Window window = window(length.toSeconds() / SLICES_PER_WINDOW);
    replay.begin(users, length.toSeconds(), earlier);
    follow(replay, window, Phase.HOLD, length.toSeconds(), left);
    return replay.window(
        describe(
            users,
            new Warmup(warming.seconds(), null),
            window,
            judge.ruleInHold(window),
            driver.secondsSeen() - start,
            earlier));
  }

  private void follow(Replay model, Window window, Phase phase, long seconds, Duration after) {
    while (driver.wants(window, seconds)) {
      model.add(driver.next(window, phase, after.plusSeconds(seconds - window.seconds() - 1)));
    }
  }

  private Warmup warmUp(long deadline) {
    long least = warmup.least().toSeconds();
    long most = longest(warmup, deadline);
    long slice = Math.max(1, Math.max(least / SLICES_PER_WARMUP, most / MAX_WARMUP_SLICES));
    Window window = window(slice);
    for (long seconds = least; ; seconds = Math.min(most, seconds + 2 * slice)) {
      driver.fill(window, Phase.WARMUP, seconds, measure.least());
      if (driver.broken()) {
        return new Warmup(window.seconds(), null);
      }
      Series all = window.all().recent();
      boolean drifts =
          all.drifts(Series.Statistic.THROUGHPUT, THROUGHPUT_DRIFT)
              || window.judged().recent().drifts(Series.Statistic.MEAN_MS, RESPONSE_DRIFT);
      if (seconds == most || (all.canShowTrend() && !drifts)) {
        return new Warmup(seconds, all.canShowTrend() ? !drifts : null);
      }
    }
  }

  private Window measure(long deadline) {
    long least = measure.least().toSeconds();
    long most = longest(measure, deadline);
    Window window = window(least / SLICES_PER_WINDOW);
    do {
      driver.fill(window, Phase.MEASURE, Math.min(most, window.seconds() + least), Duration.ZERO);
    } while (window.seconds() < most
        && (judge.rule(window).verdict() == Verdict.INCONCLUSIVE || passesOnASlope(window)));
    return window;
  }

  /** A cache that fills after the warm-up can leave a window under the limit and heading for it. */
  private boolean passesOnASlope(Window window) {
    return judge.rule(window).verdict() == Verdict.UNDER
        && window.judged().drifts(Series.Statistic.MEAN_MS, WINDOW_DRIFT);
  }

  private long longest(Ramp.Span span, long deadline) {
    return Math.max(
        span.least().toSeconds(),
        Math.min(span.most().toSeconds(), deadline - driver.secondsSeen()));
  }

  private Window window(long sliceSeconds) {
    return new Window(judge.types().size(), sliceSeconds, judge::judged);
  }

  private Step describe(
      int users,
      Warmup warmed,
      Window window,
      Judge.Ruling ruling,
      long elapsed,
      List<Step> earlier) {
    Totals totals = window.totals();
    Map<String, TransactionFigures> byType = new LinkedHashMap<>();
    for (int type = 0; type < judge.types().size(); type++) {
      byType.put(
          judge.types().get(type), TransactionFigures.of(totals.type(type), window.seconds()));
    }
    Tally all = totals.all();
    TransactionFigures sum = TransactionFigures.of(all, window.seconds());
    TransactionFigures newOrder = byType.get("new-order");
    Timings judged = judge.judged(totals).response();

    Step.Intervals intervals =
        new Step.Intervals(
            Step.Range.of(window.all().estimate(Series.Statistic.THROUGHPUT)),
            Step.Range.of(window.all().estimate(Series.Statistic.MEAN_MS)),
            Step.Range.of(judge.estimate(window)));
    Telemetry telemetry = driver.telemetry(window);
    return new Step(
        users,
        repeat,
        ruling.verdict(),
        ruling.reason(),
        ruling.overBy(),
        warmed.settled(),
        window.firstSecond(),
        warmed.seconds(),
        window.seconds(),
        elapsed,
        sum.tps(),
        newOrder == null ? 0 : newOrder.tps(),
        sum.committed(),
        sum.rolledBack(),
        sum.failed(),
        sum.unfinished(),
        sum.retries(),
        judged.count() == 0 ? null : Rounding.fine(judge.metricMs(judged)),
        sum.responseMs(),
        Step.Parts.of(all),
        intervals,
        auditor.audit(users, window, telemetry, earlier),
        byType,
        totals.errors(),
        telemetry);
  }
}
