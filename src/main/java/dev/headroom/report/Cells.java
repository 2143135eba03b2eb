package dev.headroom.report;

import dev.headroom.result.Figures;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Figures as a table shows them. What was not measured is a dash, never a zero. */
final class Cells {
  static final String UNKNOWN = "-";

  private Cells() {}

  static <T> String show(@Nullable T value, Function<T, String> text) {
    return value == null ? UNKNOWN : text.apply(value);
  }

  static String number(Optional<Double> value) {
    return value.map(Figures::number).orElse(UNKNOWN);
  }

  static String count(@Nullable Integer users) {
    return users == null ? UNKNOWN : Figures.count(users);
  }

  /** Leaves out the columns in which nothing is known. */
  static Block.Table table(String firstTitle, List<String> titles, List<Block.Row> rows) {
    List<String> header = Stream.concat(Stream.of(firstTitle), titles.stream()).toList();
    List<Integer> kept =
        IntStream.range(0, header.size())
            .filter(
                column ->
                    column == 0
                        || rows.stream().anyMatch(row -> !row.cells().get(column).equals(UNKNOWN)))
            .boxed()
            .toList();
    return Block.Table.of(
        kept.stream().map(header::get).toList(),
        rows.stream()
            .map(row -> new Block.Row(kept.stream().map(row.cells()::get).toList(), row.weight()))
            .toList());
  }
}
