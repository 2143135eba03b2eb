package dev.headroom.search.hold;

import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A fall in capacity that has lasted until now. The slow phase of a long cycle looks the same until
 * it ends, so each decision looks again.
 *
 * @param initialLoad the most that the server was seen to carry before it
 * @param initialSeconds the time under load until it
 * @param second the first of the run that is after it
 */
record CapacityDrop(double initialLoad, long initialSeconds, long second) {
  private static final double LEAST_FALL = Math.log(1.25);

  /** The share of the time after the fall that may look fast by chance. */
  private static final double CHANCE = 0.1;

  /** How far beyond its own load a part of the hold is believed. */
  private static final double BELIEVED = 0.05;

  private static final double SLOWER = 1.15;

  /** What a short measurement shows of the knee: that it is at least here, and at most there. */
  private record Bounds(double least, double most, long seconds) {}

  /** The hold is cut into parts as long as a step, so that both average a cycle alike. */
  static Optional<CapacityDrop> find(
      History history, ExcessSeries trace, CutoffInterpolator knee, Cycles cycles) {
    long partSeconds =
        (long) history.steps().stream().mapToDouble(Step::seconds).min().orElseThrow();
    Step latest = history.hold().get(history.hold().size() - 1).step();
    List<ExcessSeries> parts = trace.split(slice -> (slice.second - trace.start()) / partSeconds);
    List<Bounds> all = new ArrayList<>();
    history.steps().forEach(step -> all.add(bounds(step, latest, knee)));
    int firstPart = all.size();
    parts.forEach(part -> all.add(bounds(part)));

    double initial = all.stream().mapToDouble(Bounds::least).max().orElseThrow();
    double now =
        trace.from(Math.min(trace.secondAt(2.0 / 3), trace.end() - 2 * partSeconds)).knee();
    if (initial - now < LEAST_FALL) {
      return Optional.empty();
    }
    double middle = (initial + now) / 2;
    int[] fast = IntStream.range(0, all.size()).filter(i -> all.get(i).least() >= middle).toArray();
    int fell = fast[fast.length - 1] + 1;
    // The part in which it fell is a mix of both.
    int after = Math.max(firstPart, fell + 1);
    List<Bounds> since = all.subList(Math.min(after, all.size()), all.size());
    if (since.isEmpty()
        || all.subList(fast[0], fell).stream().anyMatch(bounds -> bounds.most() < middle)) {
      return Optional.empty();
    }
    ExcessSeries rest = trace.from(parts.get(after - firstPart).start());
    boolean alwaysSlow =
        since.stream().filter(bounds -> bounds.most() >= middle).count() <= CHANCE * since.size();
    // Credits that are earned back make fast moments too, but in no rhythm.
    return alwaysSlow
            || (rest.seconds() >= HoldDuration.LEAST.toSeconds()
                && cycles.ofThroughput(rest).isEmpty())
        ? Optional.of(
            new CapacityDrop(
                initial,
                all.subList(0, fell).stream().mapToLong(Bounds::seconds).sum(),
                rest.start()))
        : Optional.empty();
  }

  private static Bounds bounds(ExcessSeries part) {
    double knee = part.knee();
    return new Bounds(
        Math.min(knee, part.meanLoad() + BELIEVED),
        part.unloaded() ? Double.POSITIVE_INFINITY : knee,
        part.seconds());
  }

  private static Bounds bounds(Step step, Step latest, CutoffInterpolator knee) {
    double least = Double.NEGATIVE_INFINITY;
    double most = Double.POSITIVE_INFINITY;
    if (step.verdict() == Verdict.UNDER) {
      least = Math.log(step.load());
    } else if (step.isValid() && knee.isNearOrOver(step)) {
      double capacity = Math.log(Math.min(step.load(), knee.byLaw(step)));
      most = step.verdict() == Verdict.OVER ? capacity : most;
      // A tight limit is met far below the capacity, which is no fall unless the server is slower.
      least = databaseMs(latest) > SLOWER * databaseMs(step) ? capacity : least;
    }
    return new Bounds(least, most, step.period().elapsedSeconds());
  }

  private static double databaseMs(Step step) {
    return Optional.ofNullable(step.partsMs()).map(Step.Parts::database).orElse(Double.NaN);
  }
}
