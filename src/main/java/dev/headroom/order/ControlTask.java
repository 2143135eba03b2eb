package dev.headroom.order;

import static java.util.Objects.requireNonNull;

import dev.headroom.result.Control;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Step;
import dev.headroom.search.CutoffSearch;
import dev.headroom.search.hold.HoldDuration;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import dev.headroom.stats.BatchMeans;
import dev.headroom.stats.Estimate;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.hipparchus.stat.StatUtils;

/**
 * Holds a backend's cutoff again, and sets that against equally long stretches of its own hold.
 *
 * @param windows how many its hold has
 * @param warm whether its server has stayed up and kept its data. A large fall is then no cold
 *     cache: the hold was too short to see it, and goes on
 * @param rested whether its storage may have earned burst credits back
 */
public record ControlTask(Cutoff.Found cutoff, int windows, boolean warm, boolean rested)
    implements Task {
  /** The control is this part of the hold, which leaves enough stretches to tell their scatter. */
  static final int STRETCHES = 8;

  @Override
  public Decision next(CutoffSearch search, History history) {
    int taken = history.windows().size() - windows;
    if (taken == 0) {
      // The loop spends the credits of a cutoff that has faded.
      return holdAt(cutoff.load(), rested ? cutoff : cutoff.with(Cutoff.Basis.NONE));
    }
    if (!counts(search, history)) {
      return new Decision.Conclude(cutoff);
    }
    // The old figure is wrong, so a few windows go past the budget to find the new one.
    Decision next = search.next(history);
    return next instanceof Decision.Conclude && taken < STRETCHES / 2
        ? holdAt(search.hold(history).load(), next.standing())
        : next;
  }

  private Decision holdAt(double load, Cutoff standing) {
    return new Decision.HoldAt(load, length(), Duration.ZERO, true, standing);
  }

  /** Whole cycles differ less, if the hold has enough of them. */
  private Duration length() {
    Hold hold = requireNonNull(cutoff.hold());
    long most = HoldDuration.LONGEST_WINDOW.toSeconds();
    long share = Math.max(1, Math.min(most, hold.measuredSeconds() / STRETCHES));
    long cycle = hold.cycle() == null ? 1 : Math.max(1, hold.cycle().length().toSeconds());
    return Duration.ofSeconds(
        cycle <= Math.min(most, 2 * share) ? Math.max(1, share / cycle) * cycle : share);
  }

  @Override
  public boolean counts(CutoffSearch search, History history) {
    return warm && control(search, history).filter(Control::hasFaded).isPresent();
  }

  @Override
  public Run noted(Run run, CutoffSearch search, History history) {
    return control(search, history).map(run::withControl).orElse(run);
  }

  /** Empty if the window was invalid, or the hold has nothing to set it against. */
  private Optional<Control> control(CutoffSearch search, History history) {
    Step window = history.windows().get(windows);
    History before =
        new History(history.steps(), history.windows().subList(0, windows), history.seconds());
    double[] levels = search.hold(before).levelsWith(history.secondsOf(List.of(window)));
    int stretches = levels.length - 1;
    if (!window.isValid() || stretches < 2) {
      return Optional.empty();
    }
    double[] ofHold = Arrays.copyOf(levels, stretches);
    // One more stretch is as uncertain as all the others together, and then their mean is too.
    double margin = BatchMeans.independentMargin(ofHold) * Math.sqrt(stretches + 1);
    Estimate change =
        Estimate.byFactor(
            Math.exp(levels[stretches] - StatUtils.mean(ofHold)),
            Math.hypot(margin, Estimate.LEAST_MARGIN));
    return Optional.of(
        new Control(
            window.firstSecond(),
            requireNonNull(cutoff.hold()).middleSecond(),
            change.value(),
            change.low(),
            change.high()));
  }
}
