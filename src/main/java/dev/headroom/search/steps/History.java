package dev.headroom.search.steps;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.step.Hold;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.StepReason;
import dev.headroom.stats.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one run of one backend has measured so far, in order. */
public record History(List<Step> steps, List<HoldWindow> hold) {
  public static final History EMPTY = new History(List.of(), List.of());

  /** The steps, and then the windows of the hold. */
  public List<Step> all() {
    return Stream.concat(steps.stream(), windows().stream()).toList();
  }

  /** As if the run had only this one of its limits. */
  public History judgedBy(int limit) {
    return new History(
        steps.stream().map(step -> judgedBy(limit, step)).toList(),
        hold.stream().map(window -> judgedBy(limit, window)).toList());
  }

  private static Step judgedBy(int limit, Step step) {
    Step.Judged one = step.limits().get(limit);
    StepReason reason = requireNonNullElse(step.ruling().reason(), StepReason.Plain.TOO_FEW);
    Ruling ofLimit =
        switch (one.verdict()) {
          case UNDER -> Ruling.UNDER;
          case OVER -> Ruling.over(Ruling.OverBy.RESPONSE, reason);
          case INCONCLUSIVE, INVALID -> new Ruling(one.verdict(), reason, null);
        };
    return step.ruled(
        !step.isValid() || step.failing() || step.lagging() ? step.ruling() : ofLimit,
        List.of(one));
  }

  private static HoldWindow judgedBy(int limit, HoldWindow window) {
    int loads = window.loads().size();
    List<HoldWindow.Slice> slices = new ArrayList<>();
    for (HoldWindow.Slice slice : window.slices()) {
      List<Double> excess = slice.excess().subList(limit * loads, (limit + 1) * loads);
      slices.add(new HoldWindow.Slice(slice.seconds(), slice.databaseMs(), excess));
    }
    return new HoldWindow(judgedBy(limit, window.step()), window.loads(), slices);
  }

  public List<Step> windows() {
    return hold.stream().map(HoldWindow::step).toList();
  }

  public List<Step> validWindows() {
    return windows().stream().filter(Step::isValid).toList();
  }

  /** The windows that an answer rests on. */
  public List<Step> validWindows(Hold used) {
    return validWindows().stream().filter(used::includes).toList();
  }

  /** The error of the hold's last window that failed. */
  public @Nullable Failure lastError() {
    return windows().stream()
        .filter(Step::failing)
        .reduce((earlier, later) -> later)
        .map(Step::mainError)
        .orElse(null);
  }

  public Duration held() {
    return Duration.ofSeconds((long) windows().stream().mapToDouble(Step::seconds).sum());
  }

  public Duration elapsed() {
    return Duration.ofSeconds(
        all().stream().mapToLong(step -> step.period().elapsedSeconds()).sum());
  }

  /** A step that lost an agent is as if it had not been, so the same one is chosen again. */
  public History withAllAgents() {
    return new History(
        steps.stream().filter(step -> !step.audit().lostAnAgent()).toList(),
        hold.stream().filter(window -> !window.step().audit().lostAnAgent()).toList());
  }
}
