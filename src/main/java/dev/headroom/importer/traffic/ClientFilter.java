package dev.headroom.importer.traffic;

import dev.headroom.text.BadInputException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses statements by their database, or by their user. Not thread-safe. */
final class ClientFilter {
  private static final int MOST_NAMES = 1_000;

  private final String option;
  private final List<String> wanted;
  private final Map<String, Long> seen = new HashMap<>();

  ClientFilter(String option, List<String> wanted) {
    this.option = option;
    this.wanted = wanted;
  }

  /** A name that the log does not tell may be any. */
  boolean admits(String name) {
    return wanted.isEmpty() || name.isEmpty() || wanted.contains(name);
  }

  /** Counts a statement of the application, whether it is chosen or not. */
  void count(String name) {
    if (seen.size() < MOST_NAMES || seen.containsKey(name)) {
      seen.merge(name, 1L, Long::sum);
    }
  }

  /** The chosen names that the log has, the busiest first. */
  List<String> chosen() {
    return names()
        .filter(this::admits)
        .sorted(Comparator.comparing(name -> -seen.getOrDefault(name, 0L)))
        .toList();
  }

  /** The share of the statements that were kept only because the log does not tell their name. */
  double unknownShare() {
    return wanted.isEmpty() ? 0 : (double) seen.getOrDefault("", 0L) / LogCounts.sum(seen);
  }

  void requireWanted() {
    String names = names().limit(20).collect(Collectors.joining(", "));
    for (String name : wanted) {
      if (!seen.isEmpty() && names().noneMatch(name::equals)) {
        throw new BadInputException(
            names.isEmpty()
                ? "the log does not name the %s of its statements; leave out --%s, or have the server log it"
                    .formatted(option, option)
                : "the log has no work of the %s %s; choose from %s"
                    .formatted(option, name, names));
      }
    }
  }

  private Stream<String> names() {
    return seen.keySet().stream().filter(name -> !name.isEmpty()).sorted();
  }
}
