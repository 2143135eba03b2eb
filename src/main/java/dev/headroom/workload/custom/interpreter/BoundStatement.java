package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.sql.Statement;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement that takes its values as parameters, and gives some to later steps. Thread-safe. */
final class BoundStatement extends UserStatement {
  private final String jdbc;
  private final List<String> pieces;
  private final List<String> parameters;
  private final boolean prepared;
  private final boolean countsRows;
  private final Instruction.@Nullable Rows required;
  private final Supplier<StatementOutputs> outputs;

  /** The parameters' types; null until they are needed. */
  private volatile @Nullable List<Integer> types;

  BoundStatement(
      StatementId id,
      Sql.Located source,
      Instruction.@Nullable Rows required,
      Supplier<StatementOutputs> outputs,
      boolean prepared,
      Dialect dialect) {
    super(id, new FailureSite("statement", source.place()), List.of(source.statement()), dialect);
    Statement statement = source.statement();
    this.prepared = prepared;
    this.jdbc = statement.jdbc();
    this.pieces = statement.aroundParameters();
    this.parameters = statement.parameters().stream().map(Statement.Parameter::name).toList();
    // Where no row is what it should find, that is no sign of a mistake.
    this.countsRows = statement.countsRows() && (required == null || required.most() > 0);
    this.required = required;
    this.outputs = outputs;
  }

  /** What an earlier statement would have given is not among the values, and stays unbound. */
  @Override
  boolean prepare(DbConnection connection, Map<String, @Nullable Object> values)
      throws SQLException {
    List<@Nullable Object> bound = new ArrayList<>();
    for (String name : parameters) {
      bound.add(values.get(name));
    }
    boolean prepared = connection.describe(jdbc, asWritten(bound)).isPresent();
    if (prepared) {
      suitCells(connection, bound);
    }
    return prepared;
  }

  @Override
  public void run(Attempt attempt) throws SQLException {
    attempt.running = site;
    List<@Nullable Object> bound = new ArrayList<>(parameters.size());
    boolean lists = false;
    for (String name : parameters) {
      Object value = attempt.value(name);
      lists |= value instanceof List;
      bound.add(value);
    }
    suitCells(attempt.connection, bound);
    boolean expand = lists;
    DbConnection.ResultReader reader = result -> outputs.get().read(result, attempt, site);
    attempt.timed(
        id,
        () ->
            counted(
                expand
                    ? sendExpanded(attempt.connection, bound, reader)
                    : prepared
                        ? attempt.connection.results(jdbc, bound, reader)
                        : attempt.connection.resultsOnce(jdbc, false, bound, reader),
                attempt));
    site.worked();
  }

  private long counted(long rows, Attempt attempt) throws SQLException {
    if (required != null && (rows < required.least() || rows > required.most())) {
      throw site.failure(
          "found or changed "
              + (rows == 0 ? "no row" : rows < required.least() ? "too few rows" : "too many rows")
              + ", against its `rows`");
    }
    outputs.get().count(rows, attempt);
    attempt.foundRows |= rows > 0 || !countsRows;
    return countsRows ? rows : StatementLog.UNCOUNTED;
  }

  /** With a parameter for each item of a list. An empty list is a null, which matches nothing. */
  private long sendExpanded(
      DbConnection connection, List<@Nullable Object> bound, DbConnection.ResultReader reader)
      throws SQLException {
    StringBuilder text = new StringBuilder(pieces.get(0));
    List<@Nullable Object> items = new ArrayList<>();
    for (int index = 0; index < bound.size(); index++) {
      List<?> list =
          bound.get(index) instanceof List<?> several
              ? several
              : Collections.singletonList(bound.get(index));
      for (Object item : list) {
        items.add(item instanceof CsvCell cell ? cell.as(typeOf(index, connection, bound)) : item);
      }
      text.append(list.isEmpty() ? "null" : "?" + ", ?".repeat(list.size() - 1))
          .append(pieces.get(index + 1));
    }
    return connection.resultsOnce(text.toString(), prepared, items, reader);
  }

  /** Gives each cell of a CSV file the form that its parameter takes. */
  private void suitCells(DbConnection connection, List<@Nullable Object> bound)
      throws SQLException {
    for (int index = 0; index < bound.size(); index++) {
      if (bound.get(index) instanceof CsvCell cell) {
        bound.set(index, cell.as(typeOf(index, connection, bound)));
      }
    }
  }

  private int typeOf(int parameter, DbConnection connection, List<@Nullable Object> bound)
      throws SQLException {
    List<Integer> known = types;
    if (known == null) {
      known = connection.parameterTypes(jdbc, asWritten(bound));
      types = known;
    }
    return known.isEmpty() ? CsvCell.UNKNOWN : known.get(parameter);
  }

  /** With one item in place of each list. */
  private static List<@Nullable Object> asWritten(List<@Nullable Object> values) {
    List<@Nullable Object> plain = new ArrayList<>();
    for (Object value : values) {
      Object one = value instanceof List<?> list ? (list.isEmpty() ? null : list.get(0)) : value;
      plain.add(one instanceof CsvCell cell ? cell.asWritten() : one);
    }
    return plain;
  }
}
