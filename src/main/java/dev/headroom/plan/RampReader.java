package dev.headroom.plan;

import dev.headroom.plan.Ramp.HoldTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the {@code ramp} section. */
final class RampReader {
  private static final int MAX_STEPS = 10_000;
  private static final int WARMUPS_BY_DEFAULT = 3;
  private static final int WINDOWS_BY_DEFAULT = 4;
  private static final int MAX_WINDOWS = 20;

  private static final Kind<Duration> SOME_SECONDS =
      Kind.SECONDS.require(d -> !d.isZero(), "must be at least 1s");

  private static final Kind<HoldTime> HOLD =
      new Kind<>(
              SOME_SECONDS.parser().andThen(length -> (HoldTime) new HoldTime.Fixed(length)),
              hold -> Durations.show(((HoldTime.Fixed) hold).length()))
          .or("auto", HoldTime.AUTO)
          .or("none", HoldTime.NONE);

  private RampReader() {}

  /** A number of users that the data has room for. */
  static Kind<Integer> users(int maxUsers) {
    return Kind.whole(1, Ramp.MAX_USERS)
        .require(
            count -> count <= maxUsers,
            "can be at most "
                + maxUsers
                + ", as `placement: fill` seats ten users a warehouse; add warehouses or use spread");
  }

  static Ramp read(Section section, int maxUsers) {
    Kind<Integer> users = users(maxUsers);
    Optional<Integer> given = section.optional("from", users);
    int to = section.optional("to", users).orElse(maxUsers);
    Optional<Integer> step = section.optional("step", Kind.whole(1, Ramp.MAX_USERS));
    List<Integer> listed = section.list("users", users);
    int from = given.orElse(Math.min(to, step.orElse(1)));

    if (section.has("users")) {
      checkListed(section, listed);
    } else if (from > to) {
      section.refuse("to", "is " + to + ", below ramp.from; raise it to " + from + " or more");
    } else if (step.isPresent()) {
      listed = range(section, from, to, step.get());
    }
    Ramp ramp =
        new Ramp(
            listed,
            listed.isEmpty() ? from : listed.get(0),
            listed.isEmpty() ? to : listed.get(listed.size() - 1),
            span(section, "warmup", Kind.SECONDS, Duration.ofMinutes(1), WARMUPS_BY_DEFAULT),
            span(section, "measure", SOME_SECONDS, Duration.ofMinutes(2), WINDOWS_BY_DEFAULT),
            section
                .get("stop-after", Kind.whole(1, MAX_STEPS).or("never"), Optional.of(2))
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty()),
            section
                .get(
                    "resolution",
                    Kind.PERCENT.require(f -> f > 0, "must be above 0%").or("none"),
                    Optional.of(0.02))
                .map(OptionalDouble::of)
                .orElse(OptionalDouble.empty()),
            section.get("budget", Kind.SECONDS.or("none"), Optional.empty()),
            section.get("hold", HOLD, HoldTime.AUTO),
            section.get("cycle", SOME_SECONDS.or("auto"), Optional.empty()));
    checkTimes(section, ramp);
    return ramp;
  }

  private static Ramp.Span span(
      Section section, String key, Kind<Duration> kind, Duration fallback, int times) {
    Duration least = section.get(key, kind, fallback);
    Duration most = section.get("max-" + key, kind, least.multipliedBy(times));
    if (section.sound(key) && most.compareTo(least) < 0) {
      section.refuse(
          "max-" + key,
          "is shorter than ramp." + key + "; make it " + Durations.show(least) + " or more");
    }
    return new Ramp.Span(least, most);
  }

  private static void checkTimes(Section section, Ramp ramp) {
    if (!section.sound("warmup", "measure")) {
      return;
    }
    if (ramp.measure().most().compareTo(ramp.measure().least().multipliedBy(MAX_WINDOWS)) > 0) {
      section.refuse(
          "max-measure",
          "can be at most " + MAX_WINDOWS + " times ramp.measure; lengthen that instead");
    }
    if (ramp.budget().filter(budget -> budget.compareTo(ramp.shortestStep()) < 0).isPresent()) {
      section.refuse(
          "budget",
          "is too short for one step of "
              + Durations.show(ramp.shortestStep())
              + "; allow for about ten");
    } else if (ramp.hold() instanceof HoldTime.Fixed hold
        && ramp.budget()
            .filter(budget -> budget.compareTo(hold.length().plus(ramp.shortestStep())) < 0)
            .isPresent()) {
      section.refuse(
          "budget",
          "leaves no time for a step before the hold of "
              + Durations.show(hold.length())
              + "; raise it, or set `ramp.hold: auto`");
    }
  }

  private static void checkListed(Section section, List<Integer> listed) {
    Stream.of("from", "to", "step")
        .filter(section::has)
        .forEach(
            key ->
                section.refuse(
                    key, "cannot go with ramp.users; give either the list or the range"));
    if (!listed.equals(listed.stream().sorted().distinct().toList())) {
      section.refuse(
          "users",
          "must rise from each step to the next, such as [100, 1000, 5000], with no comma inside a number");
    }
  }

  private static List<Integer> range(Section section, int from, int to, int step) {
    if (!section.has("to")) {
      section.refuse(
          "step", "needs ramp.to as well; or remove it, and the search chooses the steps");
    } else if (section.sound("to") && (to - from) / step >= MAX_STEPS) {
      section.refuse("step", "makes more than " + MAX_STEPS + " steps; use a larger one");
    }
    if (!section.sound("to", "step")) {
      return List.of();
    }
    // The last step is always `to`, so that "at least N" names the number that was asked about.
    return IntStream.concat(IntStream.iterate(from, n -> n < to, n -> n + step), IntStream.of(to))
        .boxed()
        .toList();
  }
}
