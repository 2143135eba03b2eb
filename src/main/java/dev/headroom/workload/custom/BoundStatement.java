package dev.headroom.workload.custom;

import dev.headroom.config.model.Sql;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Dialect;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.Untyped;
import dev.headroom.sql.Statement;
import dev.headroom.stats.RowCounts;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One of the user's statements, ready to take values and to give some. Thread-safe. */
final class BoundStatement {
  /** After so many failures and no success, an error of any kind is taken to be here to stay. */
  static final int TRIES = 50;

  /** In place of a column's value, where its statement found no row. */
  private record NoRow(String place) {}

  private final Sql.Located source;
  private final String jdbc;
  private final boolean countsRows;
  private final List<String> parameters;
  private final Set<String> wantedLater;
  private final AtomicInteger failures = new AtomicInteger();
  private volatile boolean hasWorked;

  /** Null until they are needed. */
  private volatile @Nullable List<Integer> types;

  BoundStatement(Sql.Located source, Set<String> wantedLater) {
    this.source = source;
    this.jdbc = source.statement().jdbc();
    this.countsRows = source.statement().countsRows();
    this.parameters =
        source.statement().parameters().stream().map(Statement.Parameter::name).toList();
    this.wantedLater = wantedLater;
  }

  Statement statement() {
    return source.statement();
  }

  String place() {
    return source.place();
  }

  List<String> parameters() {
    return parameters;
  }

  /** What an earlier statement would have given is not among the values, and stays unbound. */
  boolean prepare(Dialect dialect, DbConnection connection, Map<String, @Nullable Object> values)
      throws SQLException {
    List<@Nullable Object> bound =
        new ArrayList<>(parameters.stream().<@Nullable Object>map(values::get).toList());
    boolean prepared = dialect.prepare(connection, jdbc, asWritten(bound));
    if (prepared) {
      suitCells(connection, bound);
    }
    return prepared;
  }

  /** Gives each cell of a CSV file the form that its parameter takes. */
  private void suitCells(DbConnection connection, List<@Nullable Object> bound)
      throws SQLException {
    for (int index = 0; index < bound.size(); index++) {
      if (bound.get(index) instanceof CsvCell cell) {
        List<Integer> known = types;
        if (known == null) {
          known = connection.parameterTypes(jdbc, asWritten(bound));
          types = known;
        }
        bound.set(index, cell.as(known.isEmpty() ? CsvCell.UNKNOWN : known.get(index)));
      }
    }
  }

  private static List<@Nullable Object> asWritten(List<@Nullable Object> values) {
    return values.stream()
        .<@Nullable Object>map(value -> value instanceof CsvCell cell ? cell.asWritten() : value)
        .toList();
  }

  /**
   * Adds to the values those columns of its first row that later statements want. Tells how many
   * rows it found or changed.
   */
  long run(DbConnection connection, Map<String, @Nullable Object> values) throws SQLException {
    List<@Nullable Object> bound = new ArrayList<>(parameters.size());
    for (String name : parameters) {
      bound.add(valueOf(name, values));
    }
    suitCells(connection, bound);
    long rows = connection.results(jdbc, bound, result -> read(result, values));
    if (!hasWorked) {
      hasWorked = true;
    }
    return countsRows ? rows : RowCounts.UNKNOWN;
  }

  /** A null in place of a missing row would make the work lighter, and nobody would know. */
  private static @Nullable Object valueOf(String name, Map<String, @Nullable Object> values)
      throws SQLException {
    Object value = values.get(name);
    if (value instanceof NoRow none) {
      throw new SQLException(
          "the statement at " + none.place() + " found no row to take :" + name + " from");
    }
    if (value == null && !values.containsKey(name)) {
      throw new UndefinedException(name);
    }
    return value;
  }

  private long read(ResultSet result, Map<String, @Nullable Object> values) throws SQLException {
    boolean found = result.next();
    if (!wantedLater.isEmpty()) {
      ResultSetMetaData columns = result.getMetaData();
      // From the last, so that the first of two with one name stays.
      for (int column = columns.getColumnCount(); column >= 1; column--) {
        String name = columns.getColumnLabel(column).toLowerCase(Locale.ROOT);
        if (wantedLater.contains(name)) {
          values.put(name, found ? detached(result.getObject(column)) : new NoRow(place()));
        }
      }
    }
    long rows = 0;
    for (; found; rows++) {
      found = result.next();
    }
    return rows;
  }

  /** An enum or a domain comes as a string, and a large object only while its row is open. */
  private static @Nullable Object detached(@Nullable Object value) throws SQLException {
    if (value instanceof Clob clob) {
      return new Untyped(clob.getSubString(1, Math.toIntExact(clob.length())));
    }
    if (value instanceof Blob blob) {
      return blob.getBytes(1, Math.toIntExact(blob.length()));
    }
    return value instanceof String text ? new Untyped(text) : value;
  }

  /** Is asked once for each failure. */
  boolean isHopeless(ErrorKind fault) {
    return switch (fault) {
      case BAD_STATEMENT, NO_RIGHT -> true;
      case OTHER -> !hasWorked && failures.incrementAndGet() >= TRIES;
      default -> false;
    };
  }

  /** Known only now, where an earlier statement is a call or selects all columns. */
  private static final class UndefinedException extends SQLSyntaxErrorException {
    UndefinedException(String name) {
      super(
          ":" + name + " is not under params, and no earlier statement gave a column of that name",
          "42000");
    }
  }
}
