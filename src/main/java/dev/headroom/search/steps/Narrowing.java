package dev.headroom.search.steps;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Closes a bracket from both sides, in a search without a hold. A step right at the cutoff can only
 * come out inconclusive, so steps are aimed to either side of it, and further out if that fails.
 */
record Narrowing(Question question, Curve curve, double resolution) {

  /** The next step: a second look at an unclear one, a closer one, or one that confirms an end. */
  OptionalDouble next() {
    return Stream.<Supplier<DoubleStream>>of(
            () -> loads(curve.inside(), StepsAtLoad::worthAnotherWindow),
            () -> new Climb(question.ramp(), curve).next().stream(),
            () -> curve.high().isEmpty() || isNarrow() ? DoubleStream.empty() : closer(),
            // A pass at the top of the range cannot be a spike's doing.
            () ->
                loads(
                    curve.high().isEmpty() ? List.of() : curve.ends(),
                    end -> !end.confirmed() && end.windows().size() < StepsAtLoad.MAX_WINDOWS))
        .flatMapToDouble(Supplier::get)
        .findFirst();
  }

  boolean isNarrow() {
    return question.isNarrow(curve.lowLoad(), curve.high().orElseThrow().load());
  }

  private DoubleStream closer() {
    double low = curve.lowLoad();
    double high = curve.high().orElseThrow().load();
    List<StepsAtLoad> unclear = curve.inside();
    if (!unclear.isEmpty()) {
      double first = unclear.get(0).load();
      double last = unclear.get(unclear.size() - 1).load();
      double gap =
          Math.max(resolution * first / 2, Math.max(last - first, question.by().grain(first)));
      return fresh(DoubleStream.of(first - gap, last + gap), low + gap / 2, high - gap / 2);
    }
    // Two steps a third of the resolution to each side of the knee leave room for it to be off.
    DoubleStream aimed =
        curve
            .high()
            .orElseThrow()
            .usable()
            .filter(question::isOver)
            .mapToDouble(question::byLaw)
            .filter(knee -> knee < high * (1 - resolution / 3) || low > high * (1 - 3 * resolution))
            .flatMap(
                knee -> DoubleStream.of(knee * (1 - resolution / 3), knee * (1 + resolution / 3)));
    double middle = low == 0 ? high / Climb.STRIDE : Math.sqrt(low * high);
    return fresh(DoubleStream.concat(aimed, DoubleStream.of(middle)), low, high);
  }

  private DoubleStream fresh(DoubleStream loads, double above, double below) {
    return loads
        .map(question::inRange)
        .filter(load -> load > above && load < below && curve.at(load).isEmpty());
  }

  private static DoubleStream loads(List<StepsAtLoad> levels, Predicate<StepsAtLoad> wanted) {
    return levels.stream().filter(wanted).mapToDouble(StepsAtLoad::load);
  }
}
