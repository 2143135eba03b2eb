package dev.headroom.analysis.response;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.analysis.diagnosis.Diagnosis;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/**
 * The response against the load, as one curve that never falls: an isotonic regression of a
 * backend's steps and of the windows of its hold. A held cutoff rests on far more time than any of
 * them, so the curve goes through it, and leaves out what contradicts it.
 *
 * @param upper with {@code lower}, the edges of its band
 */
public record ResponseCurve(List<Point> middle, List<Point> upper, List<Point> lower) {
  public record Point(double load, double ms) {}

  /** Neighbouring windows, averaged by their length. */
  private record Pool(double seconds, double load, double ms, double low, double high) {
    static Stream<Pool> of(Step step, int limit) {
      Step.Judged judged = step.limits().get(limit);
      Double ms = judged.ms();
      if (ms == null || step.verdict() == Verdict.INVALID) {
        return Stream.empty();
      }
      Step.Range range = requireNonNullElse(judged.interval(), new Step.Range(ms, ms));
      return Stream.of(
          new Pool(Math.max(1, step.seconds()), step.load(), ms, range.low(), range.high()));
    }

    Pool with(Pool other) {
      double share = other.seconds / (seconds + other.seconds);
      DoubleBinaryOperator mean = (own, others) -> own + share * (others - own);
      return new Pool(
          seconds + other.seconds,
          mean.applyAsDouble(load, other.load),
          mean.applyAsDouble(ms, other.ms),
          mean.applyAsDouble(low, other.low),
          mean.applyAsDouble(high, other.high));
    }
  }

  /** {@code limit} is a place among the result's limits. */
  public static ResponseCurve of(Assessment backend, int limit) {
    ResponseCurve curve =
        new ResponseCurve(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<Step> steps =
        backend.backend().allSteps().filter(step -> limit < step.limits().size()).toList();
    Cutoff held = heldAt(backend, limit).orElse(null);
    if (held == null) {
      pools(steps.stream(), limit).forEach(pool -> curve.add(pool, 0, Double.POSITIVE_INFINITY));
      return curve;
    }
    double ms = backend.result().limits().get(limit).limitMs();
    double low = requireNonNull(held.low());
    double high = requireNonNull(held.high());
    pools(steps.stream().filter(step -> step.load() < low), limit)
        .filter(pool -> pool.ms < ms)
        .forEach(pool -> curve.add(pool, 0, ms));
    curve.middle.add(new Point(held.estimateOrLow(), ms));
    curve.upper.add(new Point(low, ms));
    curve.lower.add(new Point(high, ms));
    pools(steps.stream().filter(step -> step.load() > high), limit)
        .filter(pool -> pool.ms > ms)
        .forEach(pool -> curve.add(pool, ms, Double.POSITIVE_INFINITY));
    return curve;
  }

  /** Errors, lag or a collapse can set a cutoff at which the response is still under the limit. */
  private static Optional<Cutoff> heldAt(Assessment backend, int limit) {
    Cutoff cutoff = backend.cutoff();
    boolean named = cutoff.binding() != null || backend.result().limits().size() == 1;
    return Optional.of(cutoff)
        .filter(any -> cutoff.hasPointEstimate() && backend.backend().held())
        .filter(any -> named && backend.result().bindingIndex(cutoff) == limit)
        .filter(
            any ->
                backend.backend().runs().stream()
                    .noneMatch(run -> Diagnosis.isBoundByFailures(run.cutoff())));
  }

  /** Pools adjacent violators. */
  private static Stream<Pool> pools(Stream<Step> steps, int limit) {
    Map<Double, Pool> byLoad = new TreeMap<>();
    steps
        .flatMap(step -> Pool.of(step, limit))
        .forEach(pool -> byLoad.merge(pool.load, pool, Pool::with));
    Deque<Pool> pools = new ArrayDeque<>();
    for (Pool next : byLoad.values()) {
      Pool pool = next;
      while (!pools.isEmpty() && pools.getLast().ms >= pool.ms) {
        pool = pools.removeLast().with(pool);
      }
      pools.add(pool);
    }
    return pools.stream();
  }

  private void add(Pool pool, double least, double most) {
    middle.add(new Point(pool.load, pool.ms));
    upper.add(new Point(pool.load, Math.min(pool.high, most)));
    lower.add(new Point(pool.load, Math.max(pool.low, least)));
  }
}
