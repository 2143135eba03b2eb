package dev.headroom.search;

import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.step.Step;
import dev.headroom.search.hold.Approach;
import dev.headroom.search.hold.HoldSearch;
import dev.headroom.search.steps.BracketSearch;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.FailureReview;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import java.time.Duration;
import java.util.List;

/**
 * Finds the knee with steps, and holds the load there. It keeps no state: the same history always
 * gives the same decision, which is all that resuming needs.
 *
 * @param saved the steps and windows that an earlier process measured
 */
public record CutoffSearch(Question question, int saved) implements StepChooser {
  @Override
  public Decision next(History measured) {
    History history = measured.withAllAgents();
    Decision next = decide(history);
    if (!(next instanceof Decision.Conclude)) {
      return next;
    }
    Cutoff cutoff = review(history, next.standing());
    if (measured.all().size() > saved || !cutoff.has(CutoffFinding.ServerFailing.class)) {
      return new Decision.Conclude(cutoff);
    }
    // Whoever resumes a run that ended in errors has mended the server, so it gets another try.
    Step last = History.last(history.all());
    Duration length = Duration.ofSeconds(Math.round(last.seconds()));
    return history.windows().isEmpty()
        ? new Decision.Measure(last.load(), length, cutoff)
        : new Decision.HoldAt(last.load(), length, Duration.ZERO, true, cutoff);
  }

  private Decision decide(History history) {
    if (!history.windows().isEmpty()) {
      return hold(history).next();
    }
    FailureCheck failures = new FailureCheck(history.opening());
    Curve curve = new Curve(failures.withoutOutages(), question);
    return failures
        .fault()
        .<Decision>map(cause -> new Decision.Conclude(FailureReview.noCutoff(question.by(), cause)))
        .orElseGet(
            () ->
                question.ramp().holds()
                    ? new Approach(question, history, curve).next(failures)
                    : new BracketSearch(question).next(history, failures, curve));
  }

  /** What measurements show that were chosen for other limits. */
  public Cutoff judge(History measured) {
    History history = measured.withAllAgents();
    FailureCheck failures = new FailureCheck(history.opening());
    Curve curve = new Curve(failures.withoutOutages(), question);
    return review(
        history,
        history.validWindows().isEmpty()
            ? failures
                .fault()
                .map(cause -> FailureReview.noCutoff(question.by(), cause))
                .orElseGet(() -> BracketSearch.judge(curve))
            : hold(history).conclusion());
  }

  /** The history must have a window. */
  public HoldSearch hold(History measured) {
    History history = measured.withAllAgents();
    List<Step> steps = new FailureCheck(history.opening()).withoutOutages();
    return new HoldSearch(question, history, new Curve(steps, question));
  }

  private Cutoff review(History history, Cutoff cutoff) {
    FailureCheck failures = new FailureCheck(history.opening());
    Curve curve = new Curve(failures.withoutOutages(), question);
    return new LimitReview(
            history,
            question.rule(),
            limit ->
                cutoff.hold() == null
                    ? BracketSearch.judge(curve.judgedBy(limit))
                    : hold(history).withOnly(limit))
        .of(new FailureReview(history, question.rule(), failures, curve).of(cutoff));
  }
}
