package dev.headroom.search.steps;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The levels measured so far, in order of load, and their bracket around the cutoff. */
public final class Curve {
  private final NavigableMap<Double, StepsAtLoad> levels = new TreeMap<>();
  private final Optional<StepsAtLoad> low;
  private final Optional<StepsAtLoad> high;

  private final LoadModel by;

  public Curve(List<Step> history, CutoffInterpolator knee) {
    by = knee.by();
    history.stream()
        .collect(Collectors.groupingBy(Step::load))
        .forEach((load, windows) -> levels.put(load, new StepsAtLoad(load, windows, knee)));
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

  LoadModel by() {
    return by;
  }

  public Optional<StepsAtLoad> low() {
    return low;
  }

  public Optional<StepsAtLoad> high() {
    return high;
  }

  /** The upper end, if failures put it there. */
  Optional<StepsAtLoad> failingHigh() {
    return high.filter(level -> level.latest().failing());
  }

  /** Zero while no level is under. */
  public double lowLoad() {
    return low.map(StepsAtLoad::load).orElse(0.0);
  }

  public Cutoff.Bracket bracket() {
    return new Cutoff.Bracket(
        low.map(StepsAtLoad::load).orElse(null), high.map(StepsAtLoad::load).orElse(null));
  }

  /** Whether the steps agree with each other, and none was too close to the limit to tell. */
  public boolean isClear() {
    return inside().isEmpty() && all().stream().noneMatch(StepsAtLoad::contradicted);
  }

  Optional<StepsAtLoad> at(double load) {
    return Optional.ofNullable(levels.get(load));
  }

  public Collection<StepsAtLoad> all() {
    return levels.values();
  }

  public List<StepsAtLoad> ends() {
    return Stream.concat(low.stream(), high.stream()).toList();
  }

  /** The levels strictly between the ends, none of which is clearly under or over. */
  public List<StepsAtLoad> inside() {
    return List.copyOf(
        levels
            .subMap(lowLoad(), false, high.map(StepsAtLoad::load).orElse(Double.MAX_VALUE), false)
            .values());
  }

  /** The ends and all that is between them, as windows with a figure. */
  List<Step> bracketed() {
    return Stream.of(low.stream(), inside().stream(), high.stream())
        .flatMap(part -> part)
        .flatMap(StepsAtLoad::usable)
        .toList();
  }
}
