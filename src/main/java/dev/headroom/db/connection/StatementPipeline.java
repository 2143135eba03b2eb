package dev.headroom.db.connection;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.FailableConsumer;

/**
 * Statements of which none needs the answer to another. They run in order, and share one round trip
 * where the engine allows it. Answers can be had once it has been sent.
 */
public final class StatementPipeline {
  /** The receiver takes the one result of its statement, which is then the current one. */
  private record Entry(
      String sql, List<Object> parameters, FailableConsumer<Statement, SQLException> receiver) {}

  private final DbConnection connection;
  private final StatementProtocol protocol;
  private final List<Entry> entries = new ArrayList<>();

  StatementPipeline(DbConnection connection, StatementProtocol protocol) {
    this.connection = connection;
    this.protocol = protocol;
  }

  /** The list is filled by {@link #send}. */
  public <T> List<T> query(String sql, DbConnection.RowReader<T> reader, Object... parameters) {
    List<T> rows = new ArrayList<>();
    add(sql, parameters, statement -> read(statement, reader, rows));
    return rows;
  }

  /** The row that a query must find. */
  public <T> Supplier<T> one(String sql, DbConnection.RowReader<T> reader, Object... parameters) {
    List<T> rows = new ArrayList<>(1);
    add(sql, parameters, statement -> ResultSets.requireOne(read(statement, reader, rows), sql));
    return () -> rows.get(0);
  }

  public void update(String sql, Object... parameters) {
    add(sql, parameters, statement -> {});
  }

  /** Tells how many rows it changed. */
  public IntSupplier count(String sql, Object... parameters) {
    int[] rows = {0};
    add(sql, parameters, statement -> rows[0] = statement.getUpdateCount());
    return () -> rows[0];
  }

  public void updateOne(String sql, Object... parameters) {
    add(sql, parameters, statement -> ResultSets.requireOne(statement.getUpdateCount(), sql));
  }

  /**
   * Sends the statements and commits. Where the commit goes with them, a row that is missing is
   * still an error, but it is found too late to undo the rest.
   */
  public void commit() throws SQLException {
    if (protocol.has(StatementProtocol.Trait.JOINS_COMMIT)) {
      update("commit");
      send();
    } else {
      send();
      connection.commit();
    }
  }

  public void send() throws SQLException {
    if (protocol.has(StatementProtocol.Trait.JOINS_STATEMENTS) && entries.size() > 1) {
      send(entries);
    } else {
      for (Entry entry : entries) {
        send(List.of(entry));
      }
    }
  }

  private void send(List<Entry> together) throws SQLException {
    List<String> texts = new ArrayList<>(together.size());
    List<Object> parameters = new ArrayList<>();
    for (Entry entry : together) {
      texts.add(entry.sql());
      parameters.addAll(entry.parameters());
    }
    PreparedStatement statement = connection.bound(texts, parameters);
    statement.execute();
    for (Entry entry : together) {
      entry.receiver().accept(statement);
      statement.getMoreResults();
    }
  }

  private static <T> int read(Statement statement, DbConnection.RowReader<T> reader, List<T> rows)
      throws SQLException {
    try (ResultSet result = statement.getResultSet()) {
      return (int) ResultSets.readRows(result, reader, rows, Integer.MAX_VALUE);
    }
  }

  private void add(
      String sql, Object[] parameters, FailableConsumer<Statement, SQLException> receiver) {
    entries.add(new Entry(sql, Arrays.asList(parameters), receiver));
  }
}
