package dev.headroom.report;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Given;
import dev.headroom.result.Measurement;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Timeline;
import java.util.List;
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

  Optional<Measurement> atCutoff() {
    return backend.atCutoff();
  }
}
