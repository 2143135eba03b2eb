package dev.headroom.search.hold;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.hipparchus.analysis.solvers.BrentSolver;

/**
 * Slices of a hold in the order of time, and the load at which they meet the limit together. A load
 * is the logarithm of its users or its rate here, so that differences are ratios.
 *
 * @param inverseSlope how many times more slowly the response grows with the load than the slices
 *     say
 */
record ExcessSeries(List<Slice> slices, double inverseSlope) {
  private static final double ACCURACY = 1e-5;
  private static final double FADING = 3;

  /** A slice of a {@link HoldWindow}, ready for arithmetic. */
  static final class Slice {
    /** The second of the run, as in intervals.csv. */
    final long second;

    final int seconds;

    /** The window's place in the hold. */
    final int window;

    final double load;

    /** Not a number if nothing was timed. */
    final double databaseMs;

    private final double[] offsets;
    private final double[] excess;

    private Slice(long second, HoldWindow.Slice saved, int window, double load, double[] offsets) {
      this.second = second;
      this.seconds = saved.seconds();
      this.window = window;
      this.load = load;
      this.databaseMs = requireNonNullElse(saved.databaseMs(), Double.NaN);
      this.offsets = offsets;
      this.excess = saved.excess().stream().mapToDouble(Double::doubleValue).toArray();
    }

    private double excessAt(double offset) {
      int found = Arrays.binarySearch(offsets, offset);
      int above = found >= 0 ? found : -found - 1;
      if (above == 0 || above == offsets.length) {
        int edge = Math.min(above, offsets.length - 1);
        // It counts less further out, or a few seconds at a wrong load would dominate.
        return excess[edge] * Math.exp(-FADING * Math.abs(offset - offsets[edge]));
      }
      double part = (offset - offsets[above - 1]) / (offsets[above] - offsets[above - 1]);
      return excess[above - 1] + part * (excess[above] - excess[above - 1]);
    }
  }

  static ExcessSeries of(List<HoldWindow> hold, Predicate<Step> valid) {
    List<Slice> slices = new ArrayList<>();
    for (int index = 0; index < hold.size(); index++) {
      HoldWindow window = hold.get(index);
      if (valid.test(window.step())) {
        double load = Math.log(window.step().load());
        double[] offsets =
            window.loads().stream().mapToDouble(other -> Math.log(other) - load).toArray();
        long second = window.step().firstSecond();
        for (HoldWindow.Slice slice : window.slices()) {
          slices.add(new Slice(second, slice, index, load, offsets));
          second += slice.seconds();
        }
      }
    }
    return new ExcessSeries(slices, 1);
  }

  ExcessSeries with(List<Slice> others) {
    return new ExcessSeries(others, inverseSlope);
  }

  ExcessSeries where(Predicate<Slice> wanted) {
    return with(slices.stream().filter(wanted).toList());
  }

  ExcessSeries from(long second) {
    return where(slice -> slice.second >= second);
  }

  /** The parts, in the order of their keys. */
  List<ExcessSeries> split(ToLongFunction<Slice> key) {
    return slices.stream()
        .collect(groupingBy(key::applyAsLong, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(this::with)
        .toList();
  }

  ExcessSeries join(Collection<ExcessSeries> parts) {
    return with(parts.stream().flatMap(part -> part.slices.stream()).toList());
  }

  long start() {
    return slices.get(0).second;
  }

  long end() {
    Slice last = slices.get(slices.size() - 1);
    return last.second + last.seconds;
  }

  /** The seconds that were measured, which leaves out the time before a run was resumed. */
  long seconds() {
    return slices.stream().mapToLong(slice -> slice.seconds).sum();
  }

  /** The second by which this share of it had been measured. */
  long secondAt(double share) {
    double left = share * seconds();
    for (Slice slice : slices) {
      left -= slice.seconds;
      if (left < 0) {
        return slice.second;
      }
    }
    return end();
  }

  double meanLoad() {
    return slices.stream().mapToDouble(slice -> slice.load * slice.seconds).sum() / seconds();
  }

  double excess(Slice slice, double load) {
    return slice.excessAt((load - slice.load) / inverseSlope);
  }

  double excess(double load) {
    double sum = 0;
    for (Slice slice : slices) {
      sum += excess(slice, load);
    }
    return sum;
  }

  /** The load at the limit, or the nearest to it that the slices cover. */
  double knee() {
    double least = meanLoad() + slices.get(0).offsets[0];
    double most = farthest();
    if (excess(least) >= 0) {
      return least;
    }
    return excess(most) <= 0
        ? most
        : new BrentSolver(ACCURACY).solve(200, this::excess, least, most);
  }

  /** Whether the limit is so far off that the slices cannot tell where. */
  boolean unloaded() {
    return excess(farthest()) <= 0;
  }

  private double farthest() {
    double[] offsets = slices.get(0).offsets;
    return meanLoad() + offsets[offsets.length - 1];
  }
}
