package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.Saved;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The backends of one or more results, side by side. The first is what the others are held against.
 */
record Lineup(List<Saved> results, List<Contender> all) {
  static Lineup of(List<Saved> results) {
    List<String> names =
        results.stream()
            .flatMap(saved -> saved.result().backends().stream())
            .map(BackendResult::name)
            .toList();
    List<Contender> all = new ArrayList<>();
    for (Saved saved : results) {
      for (BackendResult backend : saved.result().backends()) {
        all.add(
            new Contender(
                backend.name()
                    + (Collections.frequency(names, backend.name()) > 1
                        ? " (" + saved.label() + ")"
                        : ""),
                all.size(),
                saved.result(),
                backend,
                saved.timelines().getOrDefault(backend.name(), List.of())));
      }
    }
    return new Lineup(results, all);
  }

  Contender baseline() {
    return all.get(0);
  }

  String title() {
    return distinct(Result::name).stream().collect(joining(" and "));
  }

  /** Each value that the results have for something, once. */
  <T> List<T> distinct(Function<Result, @Nullable T> property) {
    return results.stream()
        .flatMap(saved -> Stream.ofNullable(property.apply(saved.result())))
        .distinct()
        .toList();
  }

  /** Such as "mean", or "mean or p99" for results that were judged differently. */
  String metric() {
    return String.join(" or ", distinct(result -> result.criterion().label()));
  }

  /** A row for each backend. A column in which nothing is known is left out. */
  Block.Table table(List<String> titles, Function<Contender, List<String>> cells) {
    return Cells.table(
        "Backend",
        titles,
        all.stream().map(each -> Block.Row.of(each.name(), cells.apply(each).stream())).toList());
  }
}
