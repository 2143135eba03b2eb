package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.Result;
import dev.headroom.result.Saved;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where separate runs were not asked the same question. */
record WorkloadDifferences(List<Saved> results) {
  /** Backends are compared by what their servers said, and the rest are only words and prices. */
  private static final Pattern NOT_THE_WORKLOAD =
      Pattern.compile("(?s)backends\\..*|name|description|currency|kwh-price|target-users");

  /** These change how closely a cutoff is found, and not where it is. */
  private static final Pattern ONLY_THE_METHOD = Pattern.compile("ramp\\..*|seed|repeats|reload");

  /** The settings that make one run's users or limit unlike another's. */
  List<String> ofLoad() {
    return differing()
        .filter(ONLY_THE_METHOD.asMatchPredicate().negate())
        .map(this::describe)
        .toList();
  }

  List<String> ofMethod() {
    return differing().filter(ONLY_THE_METHOD.asMatchPredicate()).map(this::describe).toList();
  }

  Stream<String> cautions() {
    return ofLoad().isEmpty()
        ? Stream.empty()
        : Stream.of(
            "The workloads differ, so the cutoffs do not compare the storage alone: "
                + String.join("; ", ofLoad())
                + ".");
  }

  Stream<String> remarks() {
    return ofMethod().isEmpty()
        ? Stream.empty()
        : Stream.of("The runs were measured differently: " + String.join("; ", ofMethod()) + ".");
  }

  private Stream<String> differing() {
    return Result.differingSettings(results.stream().map(Saved::result).toList()).stream()
        .filter(NOT_THE_WORKLOAD.asMatchPredicate().negate());
  }

  private String describe(String key) {
    return key
        + " is "
        + results.stream()
            .map(saved -> valueOf(saved, key) + " in " + saved.label())
            .collect(joining(" and "));
  }

  private static String valueOf(Saved saved, String key) {
    return saved.result().settings().getOrDefault(key, "not set");
  }
}
