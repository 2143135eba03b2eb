package dev.headroom.search;

import dev.headroom.config.model.LoadUnit;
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

/** The levels measured so far, in order of load, and their bracket around the cutoff. */
final class Curve {
  private final NavigableMap<Double, Level> levels = new TreeMap<>();
  private final Optional<Level> low;
  private final Optional<Level> high;

  private final LoadUnit by;

  Curve(List<Step> history, Knee knee) {
    by = knee.by();
    history.stream()
        .collect(Collectors.groupingBy(Step::load))
        .forEach((load, windows) -> levels.put(load, new Level(load, windows, knee)));
    // A spike can make a step slow, but nothing makes one fast, so the highest pass is believed.
    low =
        levels.descendingMap().values().stream()
            .filter(level -> level.is(Verdict.UNDER))
            .findFirst();
    high =
        levels.tailMap(lowLoad(), false).values().stream()
            .filter(level -> level.is(Verdict.OVER))
            .findFirst();
  }

  LoadUnit by() {
    return by;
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
  double lowLoad() {
    return low.map(Level::load).orElse(0.0);
  }

  Cutoff.Bracket bracket() {
    return new Cutoff.Bracket(
        low.map(Level::load).orElse(null), high.map(Level::load).orElse(null));
  }

  /** Whether the steps agree with each other, and none was too close to the limit to tell. */
  boolean isClear() {
    return inside().isEmpty() && all().stream().noneMatch(Level::contradicted);
  }

  Optional<Level> at(double load) {
    return Optional.ofNullable(levels.get(load));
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
            .subMap(lowLoad(), false, high.map(Level::load).orElse(Double.MAX_VALUE), false)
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
