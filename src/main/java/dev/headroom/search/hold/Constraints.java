package dev.headroom.search.hold;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeRangeSet;
import dev.headroom.config.model.Limit;
import dev.headroom.estimator.Constraint;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.Question;
import dev.headroom.stats.Share;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the constraints that a hold is to be judged by. */
final class Constraints {
  private Constraints() {}

  static List<Constraint> of(Question question, List<Step> windows) {
    List<Limit> limits = question.rule().limits();
    List<Limit> judged = limits.stream().filter(limit -> canJudge(limit, windows)).toList();
    Stream<Constraint> responses =
        (judged.isEmpty() ? limits : judged)
            .stream().map(limit -> new Constraint.Response(limits.indexOf(limit), limit));
    Stream<Constraint> errors =
        IntStream.range(Constraint.Errors.ALL, question.types().size())
            .filter(type -> hasFailed(question, type, windows))
            .mapToObj(
                type ->
                    new Constraint.Errors(
                        type, question.rule().maxErrors(), onset(question, windows)));
    RangeSet<Long> behind = TreeRangeSet.create();
    windows.stream()
        .filter(Step::lagging)
        .forEach(window -> behind.add(Range.closedOpen(window.firstSecond(), window.endSecond())));
    Stream<Constraint> lag =
        behind.isEmpty() ? Stream.empty() : Stream.of(new Constraint.Lag(behind));
    return Streams.concat(responses, errors, lag).toList();
  }

  /** Errors that begin after a long clean time must not be thinned out by it. */
  private static long onset(Question question, List<Step> windows) {
    int clean = (int) windows.stream().takeWhile(window -> !question.fails(window)).count();
    return clean >= Crossings.BATCHES
            && clean + 1 < windows.size()
            && question.fails(windows.get(clean + 1))
        ? windows.get(clean).firstSecond()
        : 0;
  }

  /** A stalled server has few successes too, but that is an answer. */
  static boolean canJudge(Limit limit, List<Step> windows) {
    return Step.samples(windows, limit) >= limit.fewestSamples()
        || windows.stream().allMatch(window -> window.verdict() == Verdict.OVER);
  }

  /**
   * Whether too many had failed at any time, beyond chance. Under overload every type fails, so one
   * has to stand out from the rest.
   */
  private static boolean hasFailed(Question question, int type, List<Step> windows) {
    Share own = Share.NONE;
    Share all = Share.NONE;
    for (Step window : windows) {
      Share now =
          (type < 0 ? window.counts() : window.countsOf(question.types().get(type))).failures();
      own = own.plus(now);
      all = all.plus(window.counts().failures());
      double allowed = Math.max(question.rule().maxErrors(), type < 0 ? 0 : all.value());
      if (own.exceeds(allowed) || (window.failing() && now.exceeds(allowed))) {
        return true;
      }
    }
    return false;
  }
}
