package dev.headroom.report;

import dev.headroom.analysis.ComparedBackend;
import dev.headroom.analysis.ComparedResults;
import dev.headroom.text.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table, column by column. What was not measured is a dash, never a zero, and a column in
 * which nothing is known is left out.
 *
 * @param rows what each row shows in the columns that are added here
 */
record Columns<T>(List<Optional<T>> rows, List<Column> added) {
  static final String UNKNOWN = "-";

  record Column(String title, boolean numeric, List<Optional<String>> cells) {}

  static <T> Columns<T> of(List<T> rows) {
    return new Columns<>(rows.stream().map(Optional::of).toList(), new ArrayList<>());
  }

  static Columns<ComparedBackend> byBackend(ComparedResults results) {
    return of(results.backends()).text("Backend", ComparedBackend::name);
  }

  /** Adds to the same table, from a part of each row. */
  <R> Columns<R> part(Function<T, @Nullable R> part) {
    return ifPresent(row -> Optional.ofNullable(part.apply(row)));
  }

  <R> Columns<R> ifPresent(Function<T, Optional<R>> part) {
    return new Columns<>(rows.stream().map(row -> row.flatMap(part)).toList(), added);
  }

  Columns<T> text(String title, Function<T, @Nullable String> text) {
    return add(title, false, part(text));
  }

  /** Aligned to the right, like all that follow. */
  Columns<T> figure(String title, Function<T, @Nullable String> text) {
    return add(title, true, part(text));
  }

  <V> Columns<T> figure(
      String title, Function<T, @Nullable V> value, Function<V, @Nullable String> text) {
    return add(title, true, this.<V>part(value).part(text));
  }

  Columns<T> number(String title, Function<T, @Nullable Double> value) {
    return this.<Double>figure(title, value, Figures::number);
  }

  Columns<T> count(String title, Function<T, @Nullable Number> value) {
    return this.<Number>figure(
        title, value, count -> Figures.count(Math.round(count.doubleValue())));
  }

  /** Users or a rate. */
  Columns<T> load(String title, Function<T, @Nullable Double> value) {
    return this.<Double>figure(title, value, Figures::load);
  }

  Columns<T> percent(String title, Function<T, @Nullable Double> fraction) {
    return this.<Double>figure(title, fraction, Figures::percent);
  }

  Columns<T> bytes(String title, Function<T, @Nullable Long> size) {
    return this.<Long>figure(title, size, bytes -> Figures.bytes((double) bytes));
  }

  Block.Table table() {
    return table(row -> Block.Weight.PLAIN);
  }

  Block.Table table(Function<T, Block.Weight> weight) {
    List<Block.Row> lines = new ArrayList<>();
    for (Optional<T> row : rows) {
      lines.add(
          new Block.Row(
              added.stream().map(column -> column.cells.get(lines.size()).orElse(UNKNOWN)).toList(),
              row.map(weight).orElse(Block.Weight.PLAIN)));
    }
    return new Block.Table(
        added.stream().map(Column::title).toList(),
        added.stream().map(Column::numeric).toList(),
        lines);
  }

  private Columns<T> add(String title, boolean numeric, Columns<String> cells) {
    if (added.isEmpty() || cells.rows.stream().anyMatch(Optional::isPresent)) {
      added.add(new Column(title, numeric, cells.rows));
    }
    return this;
  }
}
