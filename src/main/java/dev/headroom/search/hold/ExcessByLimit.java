package dev.headroom.search.hold;

import com.google.common.collect.Maps;
import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.History;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The hold against each limit that it has enough samples for.
 *
 * @param each never empty
 */
record ExcessByLimit(Map<Limit, ExcessSeries> each) {
  /** The series from this second of the run on. */
  static ExcessByLimit of(History history, CutoffRule rule, long since) {
    Map<Limit, ExcessSeries> all = new LinkedHashMap<>();
    Map<Limit, ExcessSeries> judged = new LinkedHashMap<>();
    for (Limit limit : rule.limits()) {
      History own = history.judgedBy(all.size());
      ExcessSeries trace = ExcessSeries.of(own.hold(), Step::isValid).from(since);
      all.put(limit, trace);
      if (canJudge(limit, own.validWindows())) {
        judged.put(limit, trace);
      }
    }
    return new ExcessByLimit(judged.isEmpty() ? all : judged);
  }

  /** A stalled server has few successes too, but that is an answer. */
  static boolean canJudge(Limit limit, List<Step> windows) {
    return Step.samples(windows, limit) >= limit.fewestSamples()
        || windows.stream().allMatch(window -> window.verdict() == Verdict.OVER);
  }

  boolean isEmpty() {
    return each.values().iterator().next().slices().isEmpty();
  }

  /** The series of the limit which breaks first. */
  ExcessSeries lowest() {
    return Collections.min(each.values(), Comparator.comparingDouble(ExcessSeries::knee));
  }

  /**
   * The series from this second on, each with the slope that the dither shows, unless the queue is
   * known to set it.
   */
  ExcessByLimit lasting(long second, Predicate<ExcessSeries> queues) {
    return new ExcessByLimit(
        new LinkedHashMap<>(
            Maps.transformValues(
                each,
                whole -> {
                  ExcessSeries trace = whole.from(second);
                  return new ExcessSeries(
                      trace.slices(), queues.test(trace) ? 1 : Dither.inverseSlope(trace));
                })));
  }

  /** The limit that breaks first, with room for any other that may be as near. */
  Map.Entry<Limit, SteadyStateEstimate> sustained(
      Function<ExcessSeries, SteadyStateEstimate> estimate) {
    Map<Limit, SteadyStateEstimate> all =
        new LinkedHashMap<>(Maps.transformValues(each, estimate::apply));
    Map.Entry<Limit, SteadyStateEstimate> first =
        Collections.min(
            all.entrySet(),
            Map.Entry.comparingByValue(Comparator.comparingDouble(SteadyStateEstimate::knee)));
    double least =
        all.values().stream()
            .filter(other -> !other.measured().unloaded())
            .mapToDouble(SteadyStateEstimate::least)
            .min()
            .orElse(first.getValue().least());
    return Map.entry(first.getKey(), first.getValue().downTo(least));
  }
}
