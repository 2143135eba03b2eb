package dev.headroom.search;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffFinding.FailingTransaction;
import java.util.ArrayList;
import java.util.List;

/** Takes back an answer that rests on failures which the load did not cause. */
record FailureReview(History history, CutoffRule rule, FailureCheck check, Curve curve) {
  /** No bound stands either, since the steps that passed may have lacked the same work. */
  static Cutoff noCutoff(LoadUnit by, CutoffFinding cause) {
    return Cutoff.inconclusive(by, null, null, cause.message())
        .restingOn(new Cutoff.Bracket(null, null), null, List.of(cause));
  }

  Cutoff of(Cutoff cutoff) {
    if (!cutoff.answered()) {
      return cutoff;
    }
    List<FailingTransaction> types =
        new FailingTypes(history, cutoff.hold(), rule.maxErrors()).find();
    return curve
        .failingHigh()
        .filter(high -> restsOn(cutoff, high))
        .<CutoffFinding>flatMap(high -> check.objection(high, cutoff.hold() != null))
        .or(() -> types.stream().filter(FailingTypes::spoilsTheAnswer).findFirst())
        .map(cause -> noCutoff(curve.by(), cause))
        .orElseGet(() -> with(cutoff, types));
  }

  private static boolean restsOn(Cutoff cutoff, Level high) {
    return cutoff.hold() == null
        || cutoff.allFindings().contains(new CutoffFinding.LimitedByErrors(high.offered()));
  }

  private Cutoff with(Cutoff cutoff, List<FailingTransaction> types) {
    List<CutoffFinding> findings = new ArrayList<>(cutoff.allFindings());
    findings.addAll(types);
    check
        .outages()
        .forEach(
            step ->
                findings.add(new CutoffFinding.Outage(step.offered(), step.mainError().message())));
    return cutoff.restingOn(cutoff.steps(), cutoff.hold(), findings);
  }
}
