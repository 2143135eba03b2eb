package dev.headroom.store;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Hold;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Probe;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What must hold of a saved file beyond its types. One that was edited or damaged would otherwise
 * give a report that looks sound. Its methods throw {@link IllegalArgumentException}.
 */
final class ResultValidator {

  private ResultValidator() {}

  static void check(Result result) {
    require(!result.backends().isEmpty(), "it has no backend");
    require(result.criterion().limitMs() > 0, "its limit is not above zero");
    result.backends().forEach(ResultValidator::check);
  }

  private static void check(BackendResult backend) {
    List<Run> runs = backend.runs();
    require(
        !runs.isEmpty()
            && IntStream.range(0, runs.size())
                .allMatch(index -> runs.get(index).repeat() == index + 1),
        "its runs are not numbered from 1");
    for (Run run : runs) {
      check(run.cutoff());
      Optional.ofNullable(run.probe()).ifPresent(ResultValidator::check);
    }
    check(backend.cutoff());
    for (Step step :
        Stream.concat(backend.steps().stream(), backend.windows().stream().map(HoldWindow::step))
            .toList()) {
      require(step.repeat() >= 1 && step.repeat() <= runs.size(), "a step belongs to no run");
      require(step.users() > 0 && step.seconds() > 0, "a step has no users, or no time");
    }
    backend.windows().forEach(ResultValidator::check);
  }

  private static void check(HoldWindow window) {
    List<Double> loads = window.loads();
    require(
        loads.size() > 1
            && loads.get(0) > 0
            && loads.equals(loads.stream().sorted().distinct().toList())
            && !window.slices().isEmpty()
            && window.slices().stream()
                .allMatch(slice -> slice.seconds() > 0 && slice.excess().size() == loads.size())
            && window.slices().stream().mapToLong(HoldWindow.Slice::seconds).sum()
                == Math.round(window.step().seconds()),
        "a window of the hold lacks its figures");
  }

  static void check(Cutoff cutoff) {
    Integer users = cutoff.users();
    Integer low = cutoff.low();
    Integer high = cutoff.high();
    require(
        switch (cutoff.outcome()) {
          case FOUND ->
              users != null
                  && low != null
                  && high != null
                  && 0 <= low
                  && low <= users
                  && 0 < users
                  && users <= high;
          case ABOVE_RANGE -> users == null && low != null && low > 0 && high == null;
          case BELOW_RANGE -> users == null && low == null && high != null && high > 0;
          case INCONCLUSIVE -> users == null;
        },
        "a cutoff's figures do not fit its outcome");
    Hold hold = cutoff.hold();
    require(
        hold == null
            || (0 < hold.measuredSeconds()
                && hold.measuredSeconds() <= hold.seconds()
                && hold.seconds() <= Integer.MAX_VALUE),
        "a hold's times do not fit together");
  }

  static void check(Probe probe) {
    for (Probe.Measurement measurement : probe.measurements()) {
      require(
          measurement.total().iops() > 0 && measurement.byHost().size() == probe.hosts().size(),
          "a probe's measurement lacks its figures");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
