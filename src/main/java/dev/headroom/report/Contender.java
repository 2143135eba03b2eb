package dev.headroom.report;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Given;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Timeline;
import dev.headroom.result.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One backend of one result, as a report shows it.
 *
 * @param name unique in its report
 * @param style its place in the report, which gives it the same look in every chart
 */
record Contender(
    String name, int style, Result result, BackendResult backend, List<Timeline> timelines) {
  Cutoff cutoff() {
    return backend.cutoff();
  }

  Given given() {
    return backend.given();
  }

  List<Step> steps() {
    return backend.steps();
  }

  String nameOf(int repeat) {
    return name + (backend.runs().size() > 1 ? ", repeat " + repeat : "");
  }

  /** The last window with the most users that passed, which stands for the load at the cutoff. */
  Optional<Step> highestPass() {
    return steps().stream()
        .filter(
            step ->
                step.verdict() == Verdict.UNDER
                    && Objects.equals(step.users(), backend.run(step.repeat()).cutoff().low()))
        .reduce((best, step) -> step.users() >= best.users() ? step : best);
  }

  /** The window that its bottleneck was read from. */
  Optional<Step> firstOver() {
    Integer users = backend.bottleneck().users();
    return backend.stepsOf(1).stream()
        .filter(step -> step.verdict() == Verdict.OVER && Objects.equals(step.users(), users))
        .reduce((earlier, later) -> later);
  }
}
