package dev.headroom.search.steps;

import dev.headroom.config.model.Ramp;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.step.Step;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * Closes a bracket from both sides. A step right at the cutoff can only come out inconclusive, so
 * steps are aimed to either side of it, as close as noise allows, and further out if that fails.
 */
public record Narrowing(Ramp ramp, double resolution, CutoffInterpolator knee) {
  /** n transactions give the capacity to about 1/√n; a clear verdict takes several times that. */
  private static final double STANDARD_ERRORS = 4.5;

  private static final double MAX_MARGIN = 0.25;

  /** Aims inside the resolution, as the prediction moves a little with every step. */
  private static final double AIM = 0.45;

  private static final double WIDENING = 1.6;

  /** So many steps in a row on one side show that the prediction is only creeping. */
  private static final int CREEP = 3;

  public OptionalDouble next(Curve curve, List<Step> history) {
    if (curve.high().isEmpty() || narrowEnough(curve)) {
      return OptionalDouble.empty();
    }
    double low = curve.lowLoad();
    double high = curve.high().get().load();
    OptionalDouble predicted =
        creeping(history, curve) ? OptionalDouble.empty() : knee.predict(curve);
    if (predicted.isEmpty() && curve.inside().isEmpty()) {
      return fresh(low == 0 ? high / 4.0 : Math.sqrt(low * high), curve).stream().findFirst();
    }
    double centre = predicted.orElseGet(() -> curve.inside().get(curve.inside().size() / 2).load());
    double noise =
        Math.min(
            MAX_MARGIN,
            STANDARD_ERRORS
                / Math.sqrt(knee.tpsAtTheLimit(centre) * ramp.measure().most().toSeconds()));
    double margin = centre * Math.max(AIM * resolution, noise);
    // Where noise sets the width, a step that could gain only a little is not worth its time.
    double slack = 2 * noise > resolution || !curve.inside().isEmpty() ? margin / 2 : 0;

    double below = centre - clearDistance(centre, margin, -1, curve);
    double above = centre + clearDistance(centre, margin, 1, curve);
    OptionalDouble lower =
        below - low > slack || low == 0
            ? fresh(ramp.by().ceil(below), curve)
            : OptionalDouble.empty();
    OptionalDouble upper =
        high - above > slack ? fresh(ramp.by().floor(above), curve) : OptionalDouble.empty();
    return (below - low > high - above
            ? DoubleStream.concat(lower.stream(), upper.stream())
            : DoubleStream.concat(upper.stream(), lower.stream()))
        .findFirst();
  }

  boolean narrowEnough(Curve curve) {
    return curve.high().orElseThrow().load() - curve.lowLoad()
        <= Math.max(ramp.by().grain(curve.lowLoad()), resolution * curve.lowLoad());
  }

  /** The least distance, on one side, at which no step has already failed to give a verdict. */
  private double clearDistance(double centre, double margin, int side, Curve curve) {
    double distance = margin;
    for (double tried :
        curve.inside().stream()
            .mapToDouble(level -> side * (level.load() - centre))
            .sorted()
            .toArray()) {
      if (tried > distance / WIDENING && tried < distance * WIDENING) {
        distance = Math.max(tried * WIDENING, tried + 2 * ramp.by().grain(centre));
      }
    }
    return distance;
  }

  private static boolean creeping(List<Step> history, Curve curve) {
    List<Step> last = history.subList(Math.max(0, history.size() - CREEP), history.size());
    return curve.inside().isEmpty()
        && last.stream().mapToDouble(Step::load).distinct().count() == CREEP
        && last.stream().map(Step::verdict).distinct().count() == 1;
  }

  /** The nearest level inside the bracket, unless it has been measured. */
  private OptionalDouble fresh(double wanted, Curve curve) {
    LoadModel by = ramp.by();
    double high = curve.high().orElseThrow().load();
    double least = Math.max(ramp.from(), by.round(curve.lowLoad() + by.grain(curve.lowLoad())));
    double load = Math.max(least, Math.min(by.round(high - by.grain(high)), by.round(wanted)));
    return curve.at(load).isEmpty() ? OptionalDouble.of(load) : OptionalDouble.empty();
  }
}
