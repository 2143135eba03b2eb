package dev.headroom.store;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Load;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.result.Audit;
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

/**
 * What must hold of a saved file beyond its types. One that was edited or damaged would otherwise
 * give a report that looks sound. Its methods throw {@link IllegalArgumentException}.
 */
final class ResultValidator {

  private ResultValidator() {}

  static void check(Result result) {
    require(!result.backends().isEmpty(), "it has no backend");
    require(
        !result.limits().isEmpty()
            && result.limits().stream().allMatch(limit -> limit.limitMs() > 0),
        "its limit is not above zero");
    Load current = result.about().current();
    require(
        current == null || (current.unit() == result.by() && current.value() > 0),
        "today's load does not fit it");
    result.backends().forEach(backend -> check(backend, result));
  }

  private static void check(BackendResult backend, Result result) {
    List<Run> runs = backend.runs();
    require(
        !runs.isEmpty()
            && IntStream.range(0, runs.size())
                .allMatch(index -> runs.get(index).repeat() == index + 1),
        "its runs are not numbered from 1");
    for (Run run : runs) {
      check(run.cutoff());
      require(run.cutoff().by() == result.by(), "it mixes users and rates");
      Optional.ofNullable(run.probe()).ifPresent(ResultValidator::check);
    }
    check(backend.cutoff());
    require(
        backend.given().expected().stream().allMatch(load -> load.unit() == result.by()),
        "it mixes users and rates");
    for (Step step : backend.allSteps().toList()) {
      require(step.repeat() >= 1 && step.repeat() <= runs.size(), "a step belongs to no run");
      require(step.load() > 0 && step.seconds() > 0, "a step has no load, or no time");
      require(step.offered().unit() == result.by(), "it mixes users and rates");
      require(step.judged().size() == result.limits().size(), "a step lacks a limit's figures");
      step.audit().agentsOrNone().forEach(Audit.Agent::offered);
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
                .allMatch(
                    slice ->
                        slice.seconds() > 0
                            && slice.excess().size()
                                == loads.size() * window.step().judged().size())
            && window.slices().stream().mapToLong(HoldWindow.Slice::seconds).sum()
                == Math.round(window.step().seconds()),
        "a window of the hold lacks its figures");
  }

  static void check(Cutoff cutoff) {
    Double load = cutoff.load();
    Double low = cutoff.low();
    Double high = cutoff.high();
    require(
        switch (cutoff.outcome()) {
          case FOUND ->
              load != null
                  && low != null
                  && high != null
                  && 0 <= low
                  && low <= load
                  && 0 < load
                  && load <= high;
          case ABOVE_RANGE -> load == null && low != null && low > 0 && high == null;
          case BELOW_RANGE -> load == null && low == null && high != null && high > 0;
          case INCONCLUSIVE -> load == null;
        },
        "a cutoff's figures do not fit its outcome");
    require(
        cutoff.by() == LoadUnit.USERS ? cutoff.rate() == null : cutoff.users() == null,
        "it mixes users and rates");
    requireNonNullElse(cutoff.limits(), List.<Cutoff.OfLimit>of())
        .forEach(each -> check(each.cutoff()));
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
