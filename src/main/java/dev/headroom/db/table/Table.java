package dev.headroom.db.table;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table as every engine should have it.
 *
 * @param primaryKey empty for a table without one
 * @param hot whether it has few rows, each of which is updated all the time
 */
public record Table(
    String name, List<Column> columns, List<String> primaryKey, List<Index> indexes, boolean hot) {
  /** A table without indexes. For the columns, see {@link Column#listOf}. */
  public static Table of(String name, String columns, String... primaryKey) {
    return new Table(name, Column.listOf(columns), List.of(primaryKey), List.of(), false);
  }

  public record Index(String name, List<String> columns) {}

  public String columnNames() {
    return columns.stream().map(Column::name).collect(joining(", "));
  }

  /** All columns but text outside keys, whose statistics are slow to gather and never used. */
  public String searchedColumnNames() {
    Set<String> inKeys = new HashSet<>(primaryKey);
    indexes.forEach(index -> inKeys.addAll(index.columns));
    return columns.stream()
        .filter(column -> !column.isText() || inKeys.contains(column.name()))
        .map(Column::name)
        .collect(joining(", "));
  }

  /** The column list of a CREATE TABLE, with the engine's own names for the types. */
  public String columnDefinitions(Function<Column, String> typeOf) {
    return columns.stream()
        .map(of -> of.name() + " " + typeOf.apply(of) + (of.nullable() ? " null" : " not null"))
        .collect(joining(", "));
  }

  /** The statement that adds the primary key, if there is one, with a clause that places it. */
  public Stream<String> addPrimaryKey(String placement) {
    String add = "alter table %1$s add constraint %1$s_pk primary key (%2$s)%3$s";
    return primaryKey.isEmpty()
        ? Stream.of()
        : Stream.of(add.formatted(name, String.join(", ", primaryKey), placement));
  }

  public Stream<String> createIndexes(String placement) {
    String create = "create index %s on %s (%s)%s";
    return indexes.stream()
        .map(
            index ->
                create.formatted(index.name, name, String.join(", ", index.columns), placement));
  }
}
