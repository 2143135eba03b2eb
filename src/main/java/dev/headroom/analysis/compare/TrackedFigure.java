package dev.headroom.analysis.compare;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Load;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A figure that is followed from run to run. {@code load} is null for the cutoff. */
public record TrackedFigure(Kind kind, @Nullable Load load, Limit limit) {
  public enum Kind {
    CUTOFF,
    THROUGHPUT,
    RESPONSE
  }

  /** Whether a backend's loads were listed, and gave no cutoff. */
  public static boolean ranFixedLoads(Assessment backend) {
    Map<String, String> settings = backend.result().settings();
    boolean listed =
        settings.containsKey("ramp.users")
            || settings.containsKey("ramp.rates")
            || settings.getOrDefault("ramp.from", "").equals(settings.get("ramp.to"));
    return listed && backend.cutoff().outcome() != Cutoff.Outcome.FOUND;
  }

  public static TrackedFigure cutoff(Assessment backend) {
    return new TrackedFigure(Kind.CUTOFF, null, backend.result().limits().get(0));
  }

  public static Stream<TrackedFigure> atLoads(Assessment backend) {
    Limit limit = backend.result().limits().get(0);
    return backend.steps().stream()
        .sorted(comparingDouble(Step::load))
        .map(Step::offered)
        .distinct()
        .flatMap(
            at ->
                Stream.of(Kind.THROUGHPUT, Kind.RESPONSE)
                    .map(kind -> new TrackedFigure(kind, at, limit)));
  }

  public boolean higherIsWorse() {
    return kind == Kind.RESPONSE;
  }

  public Optional<Estimate> of(Assessment backend) {
    return kind == Kind.CUTOFF
        ? Optional.of(backend.cutoff()).filter(Cutoff::answered).map(Cutoff::estimate)
        : atLoad(
            backend.steps().stream()
                .filter(step -> step.offered().equals(load) && step.verdict() != Verdict.INVALID)
                .toList());
  }

  /** The mean of the windows at one load. Windows that disagree widen its interval. */
  private Optional<Estimate> atLoad(List<Step> steps) {
    List<Estimate> windows = steps.stream().flatMap(this::of).toList();
    return windows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Estimate(
                windows.stream().mapToDouble(Estimate::value).average().orElseThrow(),
                windows.stream().mapToDouble(Estimate::low).min().orElseThrow(),
                windows.stream().mapToDouble(Estimate::high).max().orElseThrow()));
  }

  private Stream<Estimate> of(Step step) {
    Step.Judged judged = step.judged().get(0);
    Step.Range range =
        requireNonNullElse(
            kind == Kind.THROUGHPUT ? step.intervals().tps() : judged.interval(),
            new Step.Range(0, Double.POSITIVE_INFINITY));
    return Stream.ofNullable(kind == Kind.THROUGHPUT ? Double.valueOf(step.tps()) : judged.ms())
        .map(value -> new Estimate(value, range.low(), range.high()));
  }
}
