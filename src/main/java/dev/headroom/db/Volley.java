package dev.headroom.db;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Statements of which none needs the answer to another. They run in order, and share one round trip
 * where the engine allows it. Answers can be had once it has been sent.
 */
public final class Volley {
  /** Takes the one result of a statement, which is the current one. */
  @FunctionalInterface
  private interface Receiver {
    void receive(Statement statement) throws SQLException;
  }

  private record Shot(String sql, List<Object> parameters, Receiver receiver) {}

  private final Link link;
  private final Dialect dialect;
  private final List<Shot> shots = new ArrayList<>();

  Volley(Link link, Dialect dialect) {
    this.link = link;
    this.dialect = dialect;
  }

  /** The list is filled by {@link #send}. */
  public <T> List<T> query(String sql, Link.RowReader<T> reader, Object... parameters) {
    List<T> rows = new ArrayList<>();
    add(sql, parameters, statement -> Link.readRows(statement, reader, rows));
    return rows;
  }

  /** The row that a query must find. */
  public <T> Supplier<T> one(String sql, Link.RowReader<T> reader, Object... parameters) {
    List<T> rows = new ArrayList<>(1);
    add(
        sql,
        parameters,
        statement -> {
          Link.readRows(statement, reader, rows);
          Link.requireOne(rows.size(), sql);
        });
    return () -> rows.get(0);
  }

  public void update(String sql, Object... parameters) {
    add(sql, parameters, statement -> {});
  }

  public void updateOne(String sql, Object... parameters) {
    add(sql, parameters, statement -> Link.requireOne(statement.getUpdateCount(), sql));
  }

  /**
   * Sends them as the end of the transaction. Where the commit goes with them, a row that is
   * missing is still an error, but it is found too late to undo the rest.
   */
  public void commit() throws SQLException {
    if (dialect.joinsCommit()) {
      update("commit");
      send();
    } else {
      send();
      link.commit();
    }
  }

  public void send() throws SQLException {
    if (dialect.joinsStatements() && shots.size() > 1) {
      send(shots);
    } else {
      for (Shot shot : shots) {
        send(List.of(shot));
      }
    }
  }

  private void send(List<Shot> together) throws SQLException {
    List<String> texts = new ArrayList<>(together.size());
    List<Object> parameters = new ArrayList<>();
    for (Shot shot : together) {
      texts.add(shot.sql());
      parameters.addAll(shot.parameters());
    }
    PreparedStatement statement = link.bound(texts, parameters);
    statement.execute();
    for (Shot shot : together) {
      shot.receiver().receive(statement);
      statement.getMoreResults();
    }
  }

  private void add(String sql, Object[] parameters, Receiver receiver) {
    shots.add(new Shot(sql, Arrays.asList(parameters), receiver));
  }
}
