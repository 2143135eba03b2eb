package dev.headroom.analysis.response;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.measure.GeneratorCheck;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Times;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Estimate;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What a backend's steps show of a limit of another length. They give bounds, and only the run's
 * own limit has an estimate.
 */
public record OtherLimit(Assessment backend, Limit limit) {
  private static final List<Double> USUAL_MS = List.of(10.0, 100.0, 1000.0);

  /** The limits have the metric and the types of the one that broke first. */
  public static Stream<OtherLimit> of(Assessment backend) {
    Limit own = backend.result().limits().get(backend.result().bindingIndex(backend.cutoff()));
    return Stream.concat(USUAL_MS.stream(), Stream.of(own.limitMs()))
        .filter(any -> backend.cutoff().answered())
        .distinct()
        .sorted()
        .map(ms -> new OtherLimit(backend, new Limit(own.metric(), own.transactions(), ms)));
  }

  /** The run's own cutoff outweighs any step: a shorter limit cannot have a higher one. */
  public Estimate cutoff() {
    Cutoff own = backend.cutoff();
    List<Limit> limits = backend.result().limits();
    if (limit.limitMs() == limits.get(index()).limitMs()) {
      return own.estimate();
    }
    boolean shorter = limit.limitMs() < limits.get(index()).limitMs();
    boolean capped = shorter && (own.binding() != null || limits.size() == 1);
    double most = capped ? own.estimate().high() : Double.POSITIVE_INFINITY;
    double least = shorter ? 0 : own.estimate().low();
    double low = loads(this::isUnder).filter(load -> load < most).reduce(least, Math::max);
    double high = loads(this::isOver).filter(load -> load > low).reduce(most, Math::min);
    return Estimate.between(low, high);
  }

  private int index() {
    return backend.result().bindingIndex(backend.cutoff());
  }

  private DoubleStream loads(Predicate<Step> wanted) {
    return backend.steps().stream()
        .filter(step -> step.isValid() && wanted.test(step))
        .mapToDouble(Step::load);
  }

  private boolean isUnder(Step step) {
    Step.Judged judged = step.limits().get(index());
    // An open queue that is over any limit may still be growing.
    boolean steady = step.offered().model().boundsQueue() || judged.verdict() == Verdict.UNDER;
    return judged.interval() != null
        && judged.interval().high() <= limit.limitMs()
        && steady
        && lagMs(step) <= GeneratorCheck.MAX_LAG_SHARE * limit.limitMs()
        && !step.failing()
        && !step.lagging()
        && step.countsOf(limit).successes() >= limit.fewestSamples();
  }

  private boolean isOver(Step step) {
    Step.Range interval = step.limits().get(index()).interval();
    return step.failing()
        || step.lagging()
        || (interval != null && interval.low() - lagMs(step) > limit.limitMs());
  }

  private double lagMs(Step step) {
    Times lag = step.audit().lagMs();
    return lag == null ? 0 : lag.ms(limit.metric());
  }
}
