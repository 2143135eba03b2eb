package dev.headroom.search.steps;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffFinding.FailingTransaction;
import dev.headroom.result.CutoffReason;
import java.util.ArrayList;
import java.util.List;

/** Takes back an answer that rests on failures which the load did not cause. */
public record FailureReview(History history, CutoffRule rule, FailureCheck check, Curve curve) {
  /** No bound stands either, since the steps that passed may have lacked the same work. */
  public static Cutoff noCutoff(LoadModel by, CutoffFinding cause) {
    return Cutoff.unknown(by, new CutoffReason.Ended(cause))
        .restingOn(new Cutoff.Bracket(null, null), null, List.of(cause));
  }

  public Cutoff of(Cutoff cutoff) {
    if (!cutoff.answered()) {
      return cutoff;
    }
    List<FailingTransaction> types =
        cutoff.hold() != null && cutoff.has(CutoffFinding.LimitedByErrors.class)
            ? List.of()
            : new FailingTypes(history, cutoff.hold(), rule.maxErrors()).find();
    return curve
        .high()
        .filter(high -> high.latest().failing() && cutoff.hold() == null)
        .<CutoffFinding>flatMap(check::objection)
        .or(() -> types.stream().filter(FailingTypes::spoilsTheAnswer).findFirst())
        .map(cause -> noCutoff(curve.by(), cause))
        .orElseGet(() -> with(cutoff, types));
  }

  private Cutoff with(Cutoff cutoff, List<FailingTransaction> types) {
    List<CutoffFinding> findings = new ArrayList<>(types);
    check
        .outages()
        .forEach(
            step ->
                findings.add(new CutoffFinding.Outage(step.offered(), step.mainError().message())));
    return cutoff.withMore(findings);
  }
}
