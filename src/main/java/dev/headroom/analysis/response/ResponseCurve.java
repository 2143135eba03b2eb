package dev.headroom.analysis.response;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.analysis.diagnosis.Diagnosis;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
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
      Double ms = limit < step.limits().size() ? step.limits().get(limit).ms() : null;
      if (ms == null || !step.isValid()) {
        return Stream.empty();
      }
      Step.Range range =
          requireNonNullElse(step.limits().get(limit).interval(), new Step.Range(ms, ms));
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
    List<Pool> windows =
        backend.backend().allSteps().flatMap(step -> Pool.of(step, limit)).toList();
    if (!(backend.cutoff() instanceof Cutoff.Found held && isHeldAt(backend, limit))) {
      pools(windows.stream()).forEach(pool -> curve.add(pool, 0, Double.POSITIVE_INFINITY));
      return curve;
    }
    double ms = backend.result().limits().get(limit).limitMs();
    pools(windows.stream().filter(window -> window.load < held.low()))
        .filter(pool -> pool.ms < ms)
        .forEach(pool -> curve.add(pool, 0, ms));
    curve.middle.add(new Point(held.load(), ms));
    curve.upper.add(new Point(held.low(), ms));
    curve.lower.add(new Point(held.high(), ms));
    pools(windows.stream().filter(window -> window.load > held.high()))
        .filter(pool -> pool.ms > ms)
        .forEach(pool -> curve.add(pool, ms, Double.POSITIVE_INFINITY));
    return curve;
  }

  /** Errors, lag or a collapse can set a cutoff at which the response is still under the limit. */
  private static boolean isHeldAt(Assessment backend, int limit) {
    Cutoff cutoff = backend.cutoff();
    return cutoff.hasPointEstimate()
        && backend.backend().held()
        && (cutoff.binding() != null || backend.result().limits().size() == 1)
        && backend.result().bindingIndex(cutoff) == limit
        && backend.runs().stream().noneMatch(run -> Diagnosis.isBoundByFailures(run.cutoff()));
  }

  /** Pools adjacent violators. */
  private static Stream<Pool> pools(Stream<Pool> windows) {
    Map<Double, Pool> byLoad = new TreeMap<>();
    windows.forEach(pool -> byLoad.merge(pool.load, pool, Pool::with));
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
