package dev.headroom.analysis;

import dev.headroom.config.model.LoadUnit;
import dev.headroom.config.model.Variant;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.SavedResult;
import dev.headroom.result.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The backends of one or more results, side by side. The first is the baseline. */
public record ComparedResults(List<SavedResult> saved, List<ComparedBackend> backends) {
  public static ComparedResults of(List<SavedResult> results) {
    List<String> names =
        results.stream()
            .flatMap(saved -> saved.result().backends().stream())
            .map(BackendResult::name)
            .toList();
    List<ComparedBackend> backends = new ArrayList<>();
    for (SavedResult saved : results) {
      for (BackendResult backend : saved.result().backends()) {
        String label =
            Collections.frequency(names, backend.name()) > 1 ? " (" + saved.label() + ")" : "";
        backends.add(new ComparedBackend(backend.name() + label, backends.size(), saved, backend));
      }
    }
    return new ComparedResults(results, backends);
  }

  /** They all have the same. */
  public LoadUnit by() {
    return baseline().cutoff().by();
  }

  /** Whether all are one backend of one run, or variants of it. */
  public boolean areOneBackend() {
    return saved.size() == 1
        && backends.stream()
                .map(each -> each.backend().variant().map(Variant::of).orElse(each.name()))
                .distinct()
                .count()
            == 1;
  }

  public ComparedBackend baseline() {
    return backends.get(0);
  }

  /** Empty for the baseline itself, and where either has no cutoff. */
  public Optional<Contrast> againstBaseline(ComparedBackend other) {
    return Optional.of(contrast(baseline(), other))
        .filter(
            contrast ->
                other.position() > 0 && contrast.difference() != Contrast.Difference.UNKNOWN);
  }

  /** Any two may be set against each other, since which is the best is not known beforehand. */
  public Contrast contrast(ComparedBackend base, ComparedBackend other) {
    boolean oneRun = base.source().label().equals(other.source().label());
    return new DifferenceTest(
            Math.max(1, backends.size() * (backends.size() - 1) / 2),
            oneRun ? base.result().backends() : List.of())
        .of(base.backend(), other.backend());
  }

  /** Each value that the results have for something, once. */
  public <T> Stream<T> distinct(Function<Result, T> property) {
    return saved.stream().map(SavedResult::result).map(property).distinct();
  }

  public Stream<Step> steps() {
    return backends.stream().flatMap(each -> each.steps().stream());
  }

  /** Each value that the backends have for something, with the names of those that have it. */
  public <T> Map<T, Set<String>> namesBy(Function<ComparedBackend, Stream<T>> values) {
    Map<T, Set<String>> names = new LinkedHashMap<>();
    for (ComparedBackend each : backends) {
      for (T value : values.apply(each).toList()) {
        names.computeIfAbsent(value, first -> new LinkedHashSet<>()).add(each.name());
      }
    }
    return names;
  }
}
