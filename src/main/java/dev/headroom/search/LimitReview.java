package dev.headroom.search;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Adds to an answer how each of several limits stands.
 *
 * @param alone the cutoff with only one of them
 */
record LimitReview(History history, CutoffRule rule, IntFunction<Cutoff> alone) {
  Cutoff of(Cutoff cutoff) {
    if (rule.limits().size() == 1 || !cutoff.answered()) {
      return cutoff;
    }
    List<Step> evidence = evidence(cutoff);
    List<Cutoff.OfLimit> each = new ArrayList<>();
    List<CutoffFinding> rare = new ArrayList<>();
    for (Limit limit : rule.limits()) {
      long samples = Step.samples(evidence, limit);
      Cutoff own;
      if (limit.equals(cutoff.binding())) {
        own = cutoff;
      } else if (!evidence.isEmpty() && samples < limit.fewestSamples()) {
        rare.add(new CutoffFinding.TooRare(limit, samples, limit.fewestSamples()));
        own = Cutoff.unknown(cutoff.by(), CutoffReason.Plain.TOO_RARE);
      } else {
        own = noSurerThan(cutoff, noLowerThan(cutoff, alone.apply(each.size())));
      }
      each.add(new Cutoff.OfLimit(limit, own.with(Cutoff.Basis.NONE)));
    }
    return cutoff.withMore(rare).withLimits(each);
  }

  /** What showed that the limits are met at the cutoff. */
  private List<Step> evidence(Cutoff cutoff) {
    Hold hold = cutoff.hold();
    return (hold != null ? history.windows() : history.steps())
        .stream()
            .filter(step -> cutoff.low() != null && step.isValid())
            .filter(
                step ->
                    hold != null
                        ? hold.includes(step)
                        : Objects.equals(step.load(), cutoff.bracket().low()))
            .toList();
  }

  /** If one limit were known to break below the cutoff's high end, that would be the high end. */
  private static Cutoff noSurerThan(Cutoff all, Cutoff own) {
    Double high = all.high();
    return own instanceof Cutoff.Found found && high != null && found.high() < high
        ? Cutoff.found(own.by(), found.load(), found.low(), high)
        : own;
  }

  /** Every limit is met up to the cutoff, whatever one step in a slow phase showed. */
  private static Cutoff noLowerThan(Cutoff all, Cutoff own) {
    Double low = all.low();
    Double high = own.high();
    if (low == null || (own.answered() && own.low() != null && own.low() >= low)) {
      return own;
    }
    return own.answered() && high != null && high > all.estimateOrLow()
        ? Cutoff.found(own.by(), Math.max(own.estimateOrLow(), all.estimateOrLow()), low, high)
        : Cutoff.atLeast(own.by(), low);
  }
}
