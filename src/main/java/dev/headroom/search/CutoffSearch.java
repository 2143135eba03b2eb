package dev.headroom.search;

import dev.headroom.plan.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Climbs until the limit is crossed, narrows the bracket, and confirms both its ends. It keeps no
 * state: the same steps always give the same decision, which is all that resuming needs.
 */
public final class CutoffSearch {
  /**
   * Steps beyond the listed ones; a server whose capacity keeps moving could be chased for ever.
   */
  private static final int MAX_STEPS = 40;

  private static final int MAX_WINDOWS = 3;
  private static final Duration NO_BUDGET = Duration.ofDays(100_000);

  private final Ramp ramp;
  private final Knee knee;
  private final Climb climb;
  private final Optional<Narrowing> narrowing;

  public CutoffSearch(Ramp ramp, double limitMs, double pauseSeconds) {
    this.ramp = ramp;
    this.knee = new Knee(limitMs, pauseSeconds);
    this.climb = new Climb(ramp, limitMs);
    this.narrowing =
        ramp.resolution().stream()
            .mapToObj(resolution -> new Narrowing(ramp, resolution, knee))
            .findFirst();
  }

  public Decision next(List<Step> steps) {
    List<Step> history = withAllAgents(steps);
    Curve curve = new Curve(history, knee.limitMs());
    OptionalInt users = choose(curve, history);
    Duration allowance =
        ramp.budget()
            .orElse(NO_BUDGET)
            .minusSeconds(history.stream().mapToLong(Step::elapsedSeconds).sum());
    if (users.isEmpty()) {
      return conclude(curve, null);
    }
    if (allowance.compareTo(ramp.shortestStep()) < 0) {
      return conclude(curve, "the search ran out of its budget");
    }
    if (history.size() >= ramp.listed().size() + MAX_STEPS) {
      return new Decision.Conclude(
          Conclusion.inconclusive(
              curve, "it kept moving, and the search gave up after " + history.size() + " steps"));
    }
    return new Decision.Measure(users.getAsInt(), allowance);
  }

  /** The conclusion, or what is known so far of a search that has steps still to take. */
  public Cutoff standing(List<Step> history) {
    return next(history) instanceof Decision.Conclude conclusion
        ? conclusion.cutoff()
        : Conclusion.inconclusive(
            new Curve(withAllAgents(history), knee.limitMs()), "the search did not finish");
  }

  /** A step that lost an agent is as if it had not been, so the same one is chosen again. */
  private static List<Step> withAllAgents(List<Step> steps) {
    return steps.stream().filter(step -> !step.lostAnAgent()).toList();
  }

  private OptionalInt choose(Curve curve, List<Step> history) {
    if (narrowing.isEmpty()) {
      return climb.next(curve);
    }
    Stream<Supplier<OptionalInt>> inOrder =
        Stream.of(
            () -> first(curve.inside(), Level::worthAnotherWindow),
            () -> climb.next(curve),
            () -> narrowing.get().next(curve, history),
            // Only a bracket needs it: a pass at the top of the range cannot be a spike's doing.
            () ->
                first(
                    curve.high().isPresent() ? curve.ends() : List.of(),
                    level -> !level.confirmed() && level.windows().size() < MAX_WINDOWS));
    return inOrder
        .map(Supplier::get)
        .filter(OptionalInt::isPresent)
        .findFirst()
        .orElse(OptionalInt.empty());
  }

  private static OptionalInt first(List<Level> levels, Predicate<Level> wanted) {
    return levels.stream().filter(wanted).mapToInt(Level::users).findFirst();
  }

  private Decision conclude(Curve curve, @Nullable String cutShort) {
    return new Decision.Conclude(new Conclusion(knee, curve, cutShort).cutoff(narrowing));
  }
}
