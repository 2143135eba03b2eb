package dev.headroom.analysis;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;

/** One figure of one backend, in each run that has it. */
public record TrendLine(String backend, Figure figure, List<Point> points) {
  private static final int RECENT = 10;
  private static final int FOR_SCATTER = 30;
  private static final int FEWEST_FOR_SCATTER = 3;
  private static final int FIRST_OF_A_SLIDE = 5;
  private static final int LAST_OF_A_SLIDE = 3;

  /** A median scatters so much more than a mean. */
  private static final double OF_A_MEDIAN = Math.PI / 2;

  /** {@code run} is its place among the runs of the trend. */
  public record Point(int run, Figure.Value value) {}

  public Optional<Figure.Value> in(int run) {
    return points.stream().filter(point -> point.run() == run).map(Point::value).findFirst();
  }

  boolean hasOnlyBoundsBefore(int run) {
    List<Figure.Value> earlier = before(run);
    return !earlier.isEmpty() && earlier.stream().noneMatch(Figure.Value::exact);
  }

  private List<Figure.Value> before(int run) {
    return points.stream().filter(point -> point.run() < run).map(Point::value).toList();
  }

  /**
   * That run against the recent ones before it; and once there are enough, the last few against the
   * first.
   */
  public List<Drop> drops(int latest) {
    Figure.Value now = in(latest).orElse(null);
    List<Figure.Value> earlier = before(latest).stream().filter(Figure.Value::exact).toList();
    if (now == null || earlier.isEmpty()) {
      return List.of();
    }
    if (earlier.size() < FEWEST_FOR_SCATTER) {
      return List.of(Drop.between(figure, earlier.get(0), now));
    }
    List<Double> before = earlier.stream().map(each -> figure.badness(each.value())).toList();
    List<Double> recent = last(before, RECENT);
    double margin = margin(last(before, FOR_SCATTER));
    double own = margin * Math.sqrt(1 + OF_A_MEDIAN / recent.size());
    Drop sudden =
        Drop.of(
            figure,
            Drop.Basis.RECENT_RUNS,
            median(recent),
            now,
            now.exact() ? own : Drop.side(figure, now, false),
            now.exact() ? own : Drop.side(figure, now, true));
    if (!now.exact() || before.size() < FIRST_OF_A_SLIDE + LAST_OF_A_SLIDE) {
      return List.of(sudden);
    }
    // After a fix, the latest run alone is good again.
    double lately =
        figure.valueAt(
            Math.min(
                median(
                    Stream.concat(
                            last(before, LAST_OF_A_SLIDE - 1).stream(),
                            Stream.of(figure.badness(now.value())))
                        .toList()),
                figure.badness(now.value()) + margin / 2));
    double both =
        margin * Math.sqrt(OF_A_MEDIAN / FIRST_OF_A_SLIDE + OF_A_MEDIAN / LAST_OF_A_SLIDE);
    return List.of(
        sudden,
        Drop.of(
            figure,
            Drop.Basis.FIRST_RUNS,
            median(before.subList(0, FIRST_OF_A_SLIDE)),
            new Figure.Value(lately, lately, lately, true),
            both,
            both));
  }

  /**
   * Half the 95% interval of one run. It comes from the steps between neighbours, so that a slide
   * is not taken for scatter. One jump counts as four usual steps at most.
   */
  private static double margin(List<Double> runs) {
    List<Double> steps =
        IntStream.range(1, runs.size())
            .mapToObj(index -> Math.abs(runs.get(index) - runs.get(index - 1)))
            .toList();
    double longest = 4 * median(steps);
    double variance =
        steps.stream()
                .mapToDouble(step -> Math.pow(Math.min(step, longest), 2))
                .average()
                .orElseThrow()
            / 2;
    return new TDistribution(Math.max(2, 2.0 * steps.size() / 3))
            .inverseCumulativeProbability(0.975)
        * Math.sqrt(variance);
  }

  private static List<Double> last(List<Double> all, int count) {
    return all.subList(Math.max(0, all.size() - count), all.size());
  }

  private static double median(List<Double> values) {
    return Quantiles.median().compute(values);
  }
}
