package dev.headroom.report.document;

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
public record Columns<T>(List<Optional<T>> rows, List<Column> added) {
  public static final String UNKNOWN = "-";

  public record Column(String title, boolean numeric, List<Optional<String>> cells) {}

  public static <T> Columns<T> of(List<T> rows) {
    return new Columns<>(rows.stream().map(Optional::of).toList(), new ArrayList<>());
  }

  /** Adds to the same table, from a part of each row. */
  public <R> Columns<R> part(Function<T, @Nullable R> part) {
    return ifPresent(row -> Optional.ofNullable(part.apply(row)));
  }

  public <R> Columns<R> ifPresent(Function<T, Optional<R>> part) {
    return new Columns<>(rows.stream().map(row -> row.flatMap(part)).toList(), added);
  }

  public Columns<T> text(String title, Function<T, @Nullable String> text) {
    return add(title, false, part(text));
  }

  /** A figure is aligned to the right. */
  public Columns<T> figure(String title, Function<T, @Nullable String> text) {
    return add(title, true, part(text));
  }

  public <V> Columns<T> figure(
      String title, Function<T, @Nullable V> value, Function<V, @Nullable String> text) {
    return add(title, true, this.<V>part(value).part(text));
  }

  public Columns<T> number(String title, Function<T, @Nullable Double> value) {
    return this.<Double>figure(title, value, Figures::number);
  }

  public Columns<T> count(String title, Function<T, @Nullable Number> value) {
    return this.<Number>figure(
        title, value, count -> Figures.count(Math.round(count.doubleValue())));
  }

  /** A load is a number of users or a rate. */
  public Columns<T> load(String title, Function<T, @Nullable Double> value) {
    return this.<Double>figure(title, value, Figures::load);
  }

  public Columns<T> percent(String title, Function<T, @Nullable Double> fraction) {
    return this.<Double>figure(title, fraction, Figures::percent);
  }

  public Columns<T> bytes(String title, Function<T, @Nullable Long> size) {
    return this.<Long>figure(title, size, bytes -> Figures.bytes((double) bytes));
  }

  public Block table() {
    return table(row -> Block.Weight.PLAIN);
  }

  /** A table with no rows is an empty block. */
  public Block table(Function<T, Block.Weight> weight) {
    List<Block.Row> lines = new ArrayList<>();
    for (Optional<T> row : rows) {
      List<String> cells =
          added.stream().map(column -> column.cells.get(lines.size()).orElse(UNKNOWN)).toList();
      lines.add(new Block.Row(cells, row.map(weight).orElse(Block.Weight.PLAIN)));
    }
    List<String> header = added.stream().map(Column::title).toList();
    List<Boolean> numeric = added.stream().map(Column::numeric).toList();
    return rows.isEmpty() ? Block.group() : new Block.Table(header, numeric, lines);
  }

  private Columns<T> add(String title, boolean numeric, Columns<String> cells) {
    if (added.isEmpty() || cells.rows.stream().anyMatch(Optional::isPresent)) {
      added.add(new Column(title, numeric, cells.rows));
    }
    return this;
  }
}
