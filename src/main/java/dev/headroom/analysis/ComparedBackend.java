package dev.headroom.analysis;

import dev.headroom.config.model.Backend;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Measurement;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.result.Step;
import dev.headroom.result.Timeline;
import java.util.List;
import java.util.Optional;

/**
 * One backend of one result, among those that it is compared with.
 *
 * @param name unique among them
 * @param position 0 for the baseline. It also gives it the same look in every chart
 */
public record ComparedBackend(
    String name, int position, SavedResult source, BackendResult backend) {
  public Result result() {
    return source.result();
  }

  public Cutoff cutoff() {
    return backend.cutoff();
  }

  public Backend.Facts given() {
    return backend.given();
  }

  public List<Step> steps() {
    return backend.steps();
  }

  public List<Timeline> timelines() {
    return source.timelines().getOrDefault(backend.name(), List.of());
  }

  public String nameOf(int repeat) {
    return name + (backend.runs().size() > 1 ? ", repeat " + repeat : "");
  }

  public Optional<Measurement> atCutoff() {
    return backend.atCutoff();
  }

  public Bottleneck bottleneck() {
    return Diagnosis.of(backend);
  }
}
