package dev.headroom.search.hold;

import dev.headroom.estimator.Estimator;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import dev.headroom.stats.Estimate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;

/**
 * Tests whether too many active sessions make the server slower, so that it stays slow until the
 * load has fallen far. A slow phase or spent credits look the same, but do not follow the load. So
 * the test goes from a load that passed to overload, twice. Then it halves its way to the load that
 * tips the server and the load at which it recovers. Its steps are the history's controls.
 */
record CollapseCheck(Question question, History history) {

  /** A pass, an overload, and both again. */
  private static final int TRIALS = 4;

  /**
   * What the test found.
   *
   * @param safe the load at which the limit is met even after the server has been tipped
   */
  record Collapse(double tips, OptionalDouble recovers, Estimate safe) {}

  /** The loads on the two sides of a change of state; 0 and infinity until a step shows them. */
  private record Edge(double below, double above) {
    Edge with(double load, boolean collapsed) {
      return collapsed
          ? new Edge(below, Math.min(above, load))
          : new Edge(Math.max(below, load), above);
    }

    boolean isNarrow() {
      return Math.log(above / below) < Estimator.NEAR / 2;
    }

    double middle() {
      return Math.sqrt(below * above);
    }
  }

  /** The step that the test needs next, if it can go on for so long. */
  Optional<Decision> next(Duration left, Cutoff standing) {
    List<Step> steps = history.controls();
    long stepsLeft = left.dividedBy(Approach.SHORT.multipliedBy(2));
    if (history.windows().isEmpty()
        || isRefuted()
        || stepsLeft <= (steps.isEmpty() ? TRIALS : 1)
        || hasEnded()) {
      return Optional.empty();
    }
    OptionalDouble load =
        steps.isEmpty() ? suspicion() : steps.size() < TRIALS ? trial() : search();
    return load.stream()
        .<Decision>mapToObj(
            next ->
                new Decision.Brief(
                    question.inRange(next),
                    Approach.SHORT,
                    Approach.SHORT,
                    steps.size() < TRIALS,
                    standing))
        .findFirst();
  }

  private boolean hasEnded() {
    List<Step> steps = history.controls();
    return !steps.isEmpty()
        && (steps.size() >= TRIALS * TRIALS
            || !History.last(steps).equals(History.last(history.all())));
  }

  /** A load between the best throughput and that of a full pool, if the two are far apart. */
  private OptionalDouble suspicion() {
    double best = passes().mapToDouble(Step::leastTps).max().orElse(0);
    return Saturation.in(history.seconds().values())
        .lastingTps(Approach.SHORT.minus(Approach.BRIEF).toSeconds())
        .stream()
        .filter(full -> full > 0 && Math.log(best / full) > Estimator.NEAR / 2)
        .map(full -> question.clients().loadAt(Math.sqrt(full * best), 0))
        .filter(load -> load >= question.ramp().from())
        .findFirst();
  }

  private OptionalDouble trial() {
    List<Step> steps = history.controls();
    return OptionalDouble.of(
        steps.size() == 1
            ? 2 * passes().mapToDouble(Step::load).max().orElseThrow()
            : steps.get(steps.size() - 2).load());
  }

  private Stream<Step> passes() {
    return history.all().stream()
        .filter(step -> step.isValid() && !step.failing() && !question.isOver(step));
  }

  /** The server must pass on demand, and must never do as much with a full pool as it did then. */
  private boolean isRefuted() {
    List<Step> steps = history.controls();
    if (steps.isEmpty()) {
      return false;
    }
    DoublePredicate isHealthy = tps -> question.clients().loadAt(tps, 0) >= steps.get(0).load();
    return Saturation.in(history.seconds().values())
            .lastingTps(2 * Approach.SHORT.toSeconds() - Approach.BRIEF.toSeconds())
            .stream()
            .anyMatch(isHealthy)
        || !steps.stream().allMatch(Step::isValid)
        || IntStream.range(0, Math.min(TRIALS, steps.size()))
            .anyMatch(
                i ->
                    i % 2 == 0
                        ? question.isOver(steps.get(i))
                        : !question.isOver(steps.get(i)) || isHealthy.test(steps.get(i).tps()));
  }

  /** A step that tipped the server only in its course has some of the healthy throughput. */
  private boolean startedFull(int step) {
    return step < TRIALS || isCollapsed(history.controls().get(step - 1));
  }

  private OptionalDouble search() {
    Edge recovery = edge(true);
    Edge tipping = edge(false);
    if (recovery.isNarrow() || recovery.above() <= question.ramp().from()) {
      return OptionalDouble.empty();
    }
    if (!isCollapsed(History.last(history.controls()))) {
      return OptionalDouble.of(
          tipping.isNarrow() ? history.controls().get(1).load() : tipping.middle());
    }
    return OptionalDouble.of(
        recovery.below() > 0
            ? recovery.middle()
            : Math.min(byLaw().value(), recovery.above() * Math.exp(-2 * Estimator.NEAR)));
  }

  /** What the steps show that began with a collapsed server, or else with a healthy one. */
  private Edge edge(boolean fromCollapsed) {
    List<Step> steps = history.controls();
    Edge edge = new Edge(fromCollapsed ? 0 : steps.get(0).load(), steps.get(1).load());
    for (int i = TRIALS; i < steps.size(); i++) {
      if (isCollapsed(steps.get(i - 1)) == fromCollapsed) {
        edge = edge.with(steps.get(i).load(), isCollapsed(steps.get(i)));
      }
    }
    // A server does not recover at a load that tips it.
    return fromCollapsed ? edge.with(Math.max(edge.below(), edge(false).above()), true) : edge;
  }

  /** A collapsed server may keep up with a light load, but each transaction still takes longer. */
  private boolean isCollapsed(Step step) {
    List<Step> steps = history.controls();
    return databaseMs(step) > Math.sqrt(databaseMs(steps.get(0)) * databaseMs(steps.get(1)));
  }

  private static double databaseMs(Step step) {
    return step.partsMs() == null ? Double.POSITIVE_INFINITY : step.partsMs().database();
  }

  /** The knee of the collapsed server. */
  private Estimate byLaw() {
    List<Step> steps = history.controls();
    double[] knees =
        IntStream.range(0, steps.size())
            .filter(this::startedFull)
            .mapToObj(steps::get)
            .filter(
                step ->
                    step.isValid() && question.isOver(step) && step.load() >= steps.get(0).load())
            .mapToDouble(question::byLaw)
            .toArray();
    return Estimate.around(StatUtils.mean(knees), knees);
  }

  Optional<Collapse> found() {
    if (history.controls().size() < TRIALS || isRefuted()) {
      return Optional.empty();
    }
    Edge recovery = edge(true);
    return Optional.of(
        new Collapse(
            edge(false).above(),
            DoubleStream.of(recovery.below()).filter(load -> load > 0).findFirst(),
            recovery.below() > byLaw().value()
                ? new Estimate(recovery.below(), recovery.below(), recovery.above())
                : byLaw()));
  }
}
