package dev.headroom.result;

import dev.headroom.config.model.Load;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.stats.Share;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a hold that gave its answer, taken together. It has no percentiles, as those
 * cannot be added up.
 *
 * @param users their mean, and likewise the rate
 * @param meanMs null if nothing was timed
 */
public record HoldFigures(
    int repeat,
    @Nullable Integer users,
    @Nullable Double rate,
    double seconds,
    double tps,
    long committed,
    long rolledBack,
    long failed,
    long unfinished,
    @Nullable Double meanMs,
    Step.@Nullable Parts partsMs,
    Audit audit,
    @Nullable Telemetry telemetry)
    implements Measurement {

  static Optional<HoldFigures> of(Hold hold, List<HoldWindow> windows) {
    List<Step> steps =
        windows.stream()
            .map(HoldWindow::step)
            .filter(step -> step.verdict() != Verdict.INVALID && hold.includes(step))
            .toList();
    return steps.isEmpty()
        ? Optional.empty()
        : Optional.of(sum(Weighted.of(steps, Step::seconds), Weighted.of(steps, Step::started)));
  }

  private static HoldFigures sum(Weighted<Step> byTime, Weighted<Step> byCount) {
    Step.Parts parts = byCount.having(Step::partsMs).map(HoldFigures::parts).orElse(null);
    Double meanMs =
        byCount.having(Step::responseMs).map(known -> known.mean(Times::mean)).orElse(null);
    Load load = mean(byTime, Step::offered);
    return new HoldFigures(
        byTime.last().repeat(),
        load.users(),
        load.rate(),
        byTime.total(),
        byTime.mean(Step::tps),
        byTime.values().mapToLong(Step::committed).sum(),
        byTime.values().mapToLong(Step::rolledBack).sum(),
        byTime.values().mapToLong(Step::failed).sum(),
        byTime.values().mapToLong(Step::unfinished).sum(),
        meanMs,
        parts,
        audit(
            byTime.having(Step::audit).orElseThrow(),
            parts == null || meanMs == null || meanMs == 0
                ? null
                : Rounding.fine(parts.connectionWait() / meanMs),
            byCount.meanIfKnown(step -> step.audit().slowdown())),
        byTime.having(Step::telemetry).map(TelemetrySum::of).orElse(null));
  }

  private static Audit audit(
      Weighted<Audit> windows, @Nullable Double waitShare, @Nullable Double slowdown) {
    return new Audit(
        null,
        windows.mean(Audit::generatorCpu),
        Rounding.fine(windows.values().mapToDouble(Audit::gcPauseMs).sum()),
        Rounding.fine(windows.values().mapToDouble(Audit::frozenMs).sum()),
        windows.meanIfKnown(Audit::impliedUsers),
        windows.meanIfKnown(Audit::arrivalRate),
        null,
        waitShare,
        slowdown,
        windows.items(Audit::rates, Audit.Rate::name).values().stream()
            .map(HoldFigures::rate)
            .toList(),
        List.of(),
        windows.having(Audit::agents).map(HoldFigures::agents).orElse(null));
  }

  private static Step.Parts parts(Weighted<Step.Parts> windows) {
    return new Step.Parts(
        windows.mean(Step.Parts::generatorLag),
        windows.mean(Step.Parts::connectionWait),
        windows.mean(Step.Parts::database));
  }

  private static List<Audit.Agent> agents(Weighted<List<Audit.Agent>> windows) {
    return windows.items(agents -> agents, Audit.Agent::name).values().stream()
        .map(HoldFigures::agent)
        .toList();
  }

  private static Audit.Rate rate(Weighted<Audit.Rate> windows) {
    return Audit.Rate.of(
        windows.last().name(),
        windows.last().expected(),
        new Share(
            windows.values().mapToLong(Audit.Rate::hits).sum(),
            windows.values().mapToLong(Audit.Rate::chances).sum()));
  }

  private static Audit.Agent agent(Weighted<Audit.Agent> windows) {
    Load load = mean(windows, Audit.Agent::offered);
    return new Audit.Agent(
        windows.last().name(),
        load.users(),
        load.rate(),
        windows.last().connections(),
        windows.mean(Audit.Agent::tps),
        null,
        windows.mean(Audit.Agent::cpu),
        null);
  }

  private static <T> Load mean(Weighted<T> windows, Function<T, Load> load) {
    LoadUnit by = load.apply(windows.last()).unit();
    return by.of(by.round(windows.mean(window -> load.apply(window).value())));
  }
}
