package dev.headroom.config.model;

import dev.headroom.loadmodel.LoadModel;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * The {@code ramp} section.
 *
 * @param listed the steps to take, ascending; empty when the search chooses them
 * @param start the load of the first step
 * @param from the least load that any step may have
 * @param to the most
 * @param stopAfter steps in a row over the limit that end the listed steps; empty for never
 * @param resolution the width to narrow the cutoff to, as a fraction of it; empty for none
 * @param budget the time that one backend's steps and hold may take
 * @param cycle the period of the server's background work; empty to find it out
 */
public record Ramp(
    LoadModel by,
    List<Double> listed,
    double start,
    double from,
    double to,
    Span warmup,
    Span measure,
    OptionalInt stopAfter,
    OptionalDouble resolution,
    Optional<Duration> budget,
    HoldTime hold,
    Optional<Duration> cycle) {
  public static final int MAX_LOAD = 10_000_000;

  /** A phase of a step, which goes on beyond its least length only while it has to. */
  public record Span(Duration least, Duration most) {}

  /** How long to hold the load at the knee. */
  public sealed interface HoldTime {
    HoldTime AUTO = new Auto();
    HoldTime NONE = new None();

    /** Until the interval is as narrow as the resolution, within limits. */
    record Auto() implements HoldTime {}

    record Fixed(Duration length) implements HoldTime {}

    record None() implements HoldTime {}
  }

  public boolean holds() {
    return hold instanceof HoldTime.Fixed
        || (hold instanceof HoldTime.Auto && resolution.isPresent());
  }

  /** The budget, or a time that no run reaches. */
  public Duration longest() {
    return budget.orElse(ChronoUnit.MILLENNIA.getDuration());
  }

  /** With what is left of the budget after some time. */
  public Ramp after(Duration spent) {
    Optional<Duration> left = budget.map(all -> all.minus(spent));
    return new Ramp(
        by, listed, start, from, to, warmup, measure, stopAfter, resolution, left, hold, cycle);
  }

  public Duration shortestStep() {
    return warmup.least().plus(measure.least());
  }
}
