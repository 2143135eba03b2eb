package dev.headroom.search;

import static java.util.Objects.requireNonNull;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.fitting.PolynomialCurveFitter;
import org.apache.commons.math3.fitting.WeightedObservedPoints;

/** Says where, within a bracket, the response time meets the limit. */
record Knee(double limitMs, double pauseSeconds) {
  /** Within this factor of the limit, a window is on the part of the curve that matters. */
  private static final double NEAR = 3;

  /** A step that was slower by more than this factor was stalled. */
  private static final double DEEPEST_FALL = 4;

  /** A guess to aim the next step at; empty where the windows give none inside the bracket. */
  OptionalDouble predict(Curve curve) {
    List<Step> windows = curve.bracketed();
    OptionalDouble fitted =
        crossing(
            windows.stream()
                .filter(step -> judged(step) > limitMs / NEAR && judged(step) < limitMs * NEAR)
                .toList());
    return DoubleStream.concat(
            fitted.stream(),
            windows.stream()
                .filter(step -> judged(step) > limitMs)
                .limit(1)
                .mapToDouble(this::byLaw))
        .filter(users -> users > curve.lowUsers() && users < curve.high().orElseThrow().users())
        .findFirst();
  }

  /** The users to begin the hold with. */
  double start(Curve curve, List<Step> steps) {
    if (curve.high().isEmpty()) {
      return curve.all().stream().mapToInt(Level::users).max().orElseThrow();
    }
    OptionalDouble predicted =
        curve.all().stream().anyMatch(Level::contradicted)
            ? OptionalDouble.empty()
            : predict(curve);
    double least = Math.max(1, curve.lowUsers() / DEEPEST_FALL);
    Optional<Double> byLaw =
        steps.stream()
            .filter(step -> step.verdict() != Verdict.INVALID && isOver(step))
            .reduce((earlier, later) -> later)
            .map(over -> Math.max(least, Math.min(over.users(), byLaw(over))));
    return predicted.orElse(byLaw.orElse(Math.max(1.0, curve.lowUsers())));
  }

  /** By its figure alone, whatever its interval. */
  boolean isOver(Step step) {
    return step.judgedMs() != null && judged(step) > limitMs;
  }

  boolean isNearOrOver(Step step) {
    return step.judgedMs() != null && judged(step) > limitMs / NEAR;
  }

  /** Across such a gap the curve may bend anywhere. */
  static boolean tooWideToRead(Curve curve) {
    return curve.high().orElseThrow().users() > Cutoff.WIDEST_SHARP * curve.lowUsers();
  }

  /** The figure to report: read off the measured windows alone, and never outside the bracket. */
  int read(Curve curve) {
    double users =
        tooWideToRead(curve)
            ? curve.lowUsers()
            : crossing(curve.bracketed()).orElse(curve.lowUsers());
    return (int)
        Math.max(curve.lowUsers(), Math.min(curve.high().orElseThrow().users(), Math.round(users)));
  }

  /**
   * A saturated server's throughput is its capacity, and users = throughput × (pause + response). A
   * percentile meets the limit while the mean is its present share of it.
   */
  double byLaw(Step over) {
    double meanAtLimit = limitMs * (requireNonNull(over.responseMs()).mean() / judged(over));
    return over.tps() * (pauseSeconds + meanAtLimit / 1e3);
  }

  /** A line through the square roots, which straighten the bend; longer windows weigh more. */
  private OptionalDouble crossing(List<Step> windows) {
    boolean spansLimit =
        windows.stream().map(step -> judged(step) > limitMs).distinct().count() == 2;
    if (!spansLimit || windows.stream().mapToInt(Step::users).distinct().count() < 2) {
      return OptionalDouble.empty();
    }
    int origin = windows.get(0).users();
    WeightedObservedPoints points = new WeightedObservedPoints();
    windows.forEach(
        step ->
            points.add(step.seconds(), step.users() - origin, Math.sqrt(judged(step) / limitMs)));
    double[] line = PolynomialCurveFitter.create(1).fit(points.toList());
    return line[1] > 0
        ? OptionalDouble.of(origin + (1 - line[0]) / line[1])
        : OptionalDouble.empty();
  }

  private static double judged(Step step) {
    return requireNonNull(step.judgedMs());
  }
}
