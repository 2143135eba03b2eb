package dev.headroom.search;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The levels measured so far, in order of users, and their bracket around the cutoff. */
final class Curve {
  private final NavigableMap<Integer, Level> levels = new TreeMap<>();
  private final Optional<Level> low;
  private final Optional<Level> high;

  Curve(List<Step> history, double limitMs) {
    history.stream()
        .collect(Collectors.groupingBy(Step::users))
        .forEach((users, windows) -> levels.put(users, new Level(users, windows, limitMs)));
    // A spike can make a step slow, but nothing makes one fast, so the highest pass is believed.
    low =
        levels.descendingMap().values().stream()
            .filter(level -> level.is(Verdict.UNDER))
            .findFirst();
    high =
        levels.tailMap(lowUsers(), false).values().stream()
            .filter(level -> level.is(Verdict.OVER))
            .findFirst();
  }

  Optional<Level> low() {
    return low;
  }

  Optional<Level> high() {
    return high;
  }

  /** The upper end, if failures put it there. */
  Optional<Level> failingHigh() {
    return high.filter(level -> level.latest().failing());
  }

  /** Zero while no level is under. */
  int lowUsers() {
    return low.map(Level::users).orElse(0);
  }

  Cutoff.Bracket bracket() {
    return new Cutoff.Bracket(
        low.map(Level::users).orElse(null), high.map(Level::users).orElse(null));
  }

  /** Whether the steps agree with each other, and none was too close to the limit to tell. */
  boolean isClear() {
    return inside().isEmpty() && all().stream().noneMatch(Level::contradicted);
  }

  Optional<Level> at(int users) {
    return Optional.ofNullable(levels.get(users));
  }

  Collection<Level> all() {
    return levels.values();
  }

  List<Level> ends() {
    return Stream.concat(low.stream(), high.stream()).toList();
  }

  /** The levels strictly between the ends, none of which is clearly under or over. */
  List<Level> inside() {
    return List.copyOf(
        levels
            .subMap(lowUsers(), false, high.map(Level::users).orElse(Integer.MAX_VALUE), false)
            .values());
  }

  /** The ends and all that is between them, as windows with a figure. */
  List<Step> bracketed() {
    return Stream.of(low.stream(), inside().stream(), high.stream())
        .flatMap(part -> part)
        .flatMap(Level::usable)
        .toList();
  }
}
