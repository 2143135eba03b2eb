package dev.headroom.search.steps;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.jspecify.annotations.Nullable;

/** Says where, within a bracket, the response time meets the first limit to break. */
public record CutoffInterpolator(CutoffRule rule, LoadModel by, double pauseSeconds) {
  /** Within this factor of the limit, a window is on the part of the curve that matters. */
  private static final double NEAR = 3;

  /** A step that was slower by more than this factor was stalled. */
  private static final double DEEPEST_FALL = 4;

  /** With a larger share of its arrivals answered, an open loop may not be at its capacity. */
  private static final double KEEPING_UP = 0.98;

  private static final double NEARLY_FULL = 0.8;

  /** A guess to aim the next step at; empty where the windows give none inside the bracket. */
  OptionalDouble predict(Curve curve) {
    List<Step> windows = curve.bracketed();
    OptionalDouble fitted =
        crossing(
            windows.stream().filter(step -> share(step) > 1 / NEAR && share(step) < NEAR).toList());
    return DoubleStream.concat(
            fitted.stream(),
            windows.stream()
                .filter(this::isOver)
                .limit(1)
                .filter(this::showsCapacity)
                .mapToDouble(this::byLaw))
        .filter(load -> load > curve.lowLoad() && load < curve.high().orElseThrow().load())
        .findFirst();
  }

  /** The load to begin the hold with. */
  public double start(Curve curve, List<Step> steps) {
    if (curve.high().isEmpty()) {
      return curve.all().stream().mapToDouble(StepsAtLoad::load).max().orElseThrow();
    }
    OptionalDouble predicted =
        curve.all().stream().anyMatch(StepsAtLoad::contradicted)
            ? OptionalDouble.empty()
            : predict(curve);
    double least = Math.max(by.least(), curve.lowLoad() / DEEPEST_FALL);
    Optional<Double> byLaw =
        steps.stream()
            .filter(step -> step.isValid() && isOver(step))
            .reduce((earlier, later) -> later)
            .map(over -> Math.max(least, Math.min(over.load(), byLaw(over))));
    return predicted.orElse(byLaw.orElse(Math.max(by.least(), curve.lowLoad())));
  }

  /** Whether a step is over by its figure alone, whatever its interval. */
  public boolean isOver(Step step) {
    return share(step) > 1;
  }

  public boolean isNearOrOver(Step step) {
    return share(step) > 1 / NEAR;
  }

  /** Across such a gap the curve may bend anywhere. */
  static boolean tooWideToRead(Curve curve) {
    return curve.high().orElseThrow().load() > Cutoff.WIDEST_ESTIMATE * curve.lowLoad();
  }

  /** The figure to report: read off the measured windows alone, and never outside the bracket. */
  double read(Curve curve) {
    double load =
        tooWideToRead(curve)
            ? curve.lowLoad()
            : crossing(curve.bracketed()).orElse(curve.lowLoad());
    StepsAtLoad high = curve.high().orElseThrow();
    // No rate above the capacity meets any limit, whatever line the figures suggest.
    double most =
        high.usable()
            .filter(step -> !by.boundsQueue() && showsCapacity(step))
            .mapToDouble(Step::tps)
            .max()
            .orElse(high.load());
    return Math.max(curve.lowLoad(), Math.min(high.load(), by.round(Math.min(most, load))));
  }

  /**
   * A saturated server's throughput is its capacity, and users = throughput × (pause + response). A
   * percentile meets the limit while the mean is its present share of it. Arrivals meet it only
   * below the capacity.
   */
  public double byLaw(Step over) {
    double meanAtLimit = requireNonNull(over.responseMs()).mean() / share(over);
    return by.loadAt(over.tps(), pauseSeconds + meanAtLimit / 1e3);
  }

  double tpsAtTheLimit(double load) {
    return load / by.loadAt(1, pauseSeconds + rule.shortestMs() / 1e3);
  }

  /**
   * Near its capacity, an open queue outlasts a window, and would pass for a flat response in the
   * dither.
   */
  public boolean fillsAnOpenQueue(double load, History history) {
    return !by.boundsQueue()
        && history.all().stream()
            .anyMatch(
                step -> isOver(step) && showsCapacity(step) && load > NEARLY_FULL * step.tps());
  }

  private boolean showsCapacity(Step over) {
    return by.boundsQueue() || over.tps() * over.seconds() < KEEPING_UP * over.counts().started();
  }

  /** The limit that breaks nearest to the lower end. */
  @Nullable Limit binding(Curve curve) {
    StepsAtLoad high = curve.high().orElseThrow();
    return FailureBound.failsAt(high, this)
        ? null
        : rule.limits()
            .get(
                IntStream.range(0, rule.limits().size())
                    .boxed()
                    .min(Comparator.comparingDouble(limit -> wayToBreak(limit, curve)))
                    .orElseThrow());
  }

  /** Where a limit breaks: from the lower end, at 0, to the upper, at 1. */
  private double wayToBreak(int limit, Curve curve) {
    double below = curve.low().map(level -> root(limit, level)).orElse(0.0);
    double above = root(limit, curve.high().orElseThrow());
    return above > below ? (1 - below) / (above - below) : Double.MAX_VALUE;
  }

  private double root(int limit, StepsAtLoad level) {
    return Math.sqrt(
        level
            .usable()
            .mapToDouble(step -> step.limits().get(limit).shareOf(rule.limits().get(limit)))
            .average()
            .orElse(0));
  }

  /** A line through the square roots, which straighten the bend; longer windows weigh more. */
  private OptionalDouble crossing(List<Step> windows) {
    boolean spansLimit = windows.stream().map(this::isOver).distinct().count() == 2;
    if (!spansLimit || windows.stream().mapToDouble(Step::load).distinct().count() < 2) {
      return OptionalDouble.empty();
    }
    SimpleRegression line = new SimpleRegression();
    for (Step step : windows) {
      for (int second = 0; second < step.seconds(); second++) {
        line.addData(step.load(), Math.sqrt(share(step)));
      }
    }
    return line.getSlope() > 0
        ? OptionalDouble.of((1 - line.getIntercept()) / line.getSlope())
        : OptionalDouble.empty();
  }

  boolean isTimed(Step step) {
    return step.shareOf(rule.limits()).isPresent();
  }

  /** A step's share of the limit that it is nearest to, or furthest over. */
  double share(Step step) {
    return step.shareOf(rule.limits()).orElse(0);
  }
}
