package dev.headroom.db.connection;

import dev.headroom.db.connection.DbConnection.ResultReader;
import dev.headroom.db.connection.DbConnection.RowReader;
import dev.headroom.db.error.OwnSqlException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.function.FailableBiFunction;
import org.jspecify.annotations.Nullable;

/** Reads what a statement that has run gives back. */
public final class ResultSets {
  private ResultSets() {}

  // Some drivers raise an error only when every result before it has been read.
  static long eachResult(Statement statement, boolean startsWithRows, ResultReader reader)
      throws SQLException {
    long rows = 0;
    for (boolean hasRows = startsWithRows; ; hasRows = statement.getMoreResults()) {
      if (hasRows) {
        try (ResultSet result = statement.getResultSet()) {
          rows += reader.read(result);
        }
      } else if (statement.getUpdateCount() == -1) {
        return rows;
      } else {
        rows += statement.getUpdateCount();
      }
    }
  }

  /** Adds to the list until it has {@code most} rows, and tells how many it has. */
  static <T> long readRows(ResultSet result, RowReader<T> reader, List<T> rows, int most)
      throws SQLException {
    while (rows.size() < most && result.next()) {
      rows.add(reader.read(result));
    }
    return rows.size();
  }

  /** Counts the rows that are left. Each is fetched, as an application would. */
  public static long count(ResultSet result) throws SQLException {
    long count = 0;
    while (result.next()) {
      count++;
    }
    return count;
  }

  /** A row's values in column order, each as the getter reads it. */
  public static <T> List<@Nullable T> values(
      ResultSet row, FailableBiFunction<ResultSet, Integer, @Nullable T, SQLException> getter)
      throws SQLException {
    List<@Nullable T> values = new ArrayList<>();
    while (values.size() < row.getMetaData().getColumnCount()) {
      values.add(getter.apply(row, values.size() + 1));
    }
    return values;
  }

  /** A row's values as text, by their labels in lower case. */
  public static Map<String, String> labelled(ResultSet row) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    Map<String, String> values = new LinkedHashMap<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      values.put(
          columns.getColumnLabel(column).toLowerCase(Locale.ROOT),
          String.valueOf(row.getString(column)));
    }
    return values;
  }

  static void requireOne(int rows, String sql) throws SQLException {
    if (rows != 1) {
      throw new OwnSqlException(
          "expected one row and found %s, so the data is damaged: %s"
              .formatted(rows, sql.replaceAll("\\s+", " ")));
    }
  }
}
