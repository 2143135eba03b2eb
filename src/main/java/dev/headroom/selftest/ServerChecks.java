package dev.headroom.selftest;

import static dev.headroom.selftest.Mismatch.expect;
import static dev.headroom.selftest.Mismatch.require;

import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Dialect;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.SessionLocks;
import dev.headroom.db.SqlScript;
import dev.headroom.db.Table;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.tpcc.TpccTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The queries about the server itself, and the sorting of its errors. */
record ServerChecks(Checker checker, Database database, DbConnection connection) {
  private static final String ABSENT = Fixture.NAMES.prefix() + "absent";

  void runWithoutTables() {
    Dialect dialect = database.dialect();
    checker.check(
        "The server tells its settings",
        () -> {
          require(!dialect.settings(connection).isEmpty(), "it told none");
          dialect.checkpointInterval(connection);
        });
    checker.check(
        "It tells its limits",
        () -> {
          dialect.freeConnections(connection);
          dialect.preparedStatementLimit(connection);
        });
    checker.check("It tells its tablespaces", () -> database.builtIn().tablespaces(connection));
    checker.check("It takes writes", () -> dialect.requireWritable(connection, database.backend()));
    checker.check("A wrong statement is recognised", this::wrongStatements);
  }

  void runLocks(boolean pooler) {
    String name = "Two runs would see each other";
    Optional<SqlScript> locks = database.dialect().locks(database.backend());
    if (pooler || locks.isEmpty()) {
      checker.skip(
          name, pooler ? "a pooler is in between" : "only one process can open this database");
    } else {
      checker.check(name, () -> locks(locks.get()));
    }
  }

  void runWithTables() {
    checker.check("A key that is there already is recognised", this::existingKey);
    Catalog catalog = new Catalog(connection, database.dialect());
    checker.check("A setup's check finds a table and an index", () -> findsObjects(catalog));
    checker.check(
        "A setup's check can look for every other kind of object", () -> findsNothingElse(catalog));
  }

  private void wrongStatements() {
    for (String statement : List.of("select 1 from " + ABSENT, "select from where")) {
      SQLException error = Mismatch.refusalOf(statement, () -> connection.execute(statement));
      require(database.classify(error) == ErrorKind.BAD_STATEMENT, unknown(error));
      require(connection.recover(), "the connection broke");
    }
  }

  private void locks(SqlScript sql) throws SQLException {
    int number = SessionLocks.COUNT - 1;
    try (DbConnection first = database.connect();
        DbConnection second = database.connect()) {
      SessionLocks one = new SessionLocks(first, sql);
      SessionLocks other = new SessionLocks(second, sql);
      one.prepare();
      one.dedicate();
      require(one.take(number), "a free lock could not be taken");
      require(!other.take(number), "two sessions took one lock");
      require(other.heldByOthers().contains(number), "another session's lock was not seen");
      other.usedNearby();
      one.release(number);
      require(!other.heldByOthers().contains(number), "a lock stayed after its release");
    }
  }

  /** A load that goes on after an interruption depends on it. */
  private void existingKey() {
    Table table = Fixture.NAMES.of(TpccTable.ORDERS);
    List<SQLException> errors = new ArrayList<>();
    for (String statement : database.builtIn().finishTable(table, database.backend())) {
      try {
        connection.execute(statement);
      } catch (SQLException e) {
        errors.add(e);
      }
    }
    require(!errors.isEmpty(), "the server built the same index twice");
    errors.forEach(error -> require(database.builtIn().meansKeyExists(error), unknown(error)));
  }

  private void findsObjects(Catalog catalog) throws SQLException {
    Table orders = Fixture.NAMES.of(TpccTable.ORDERS);
    SchemaObject table = new SchemaObject("table", List.of(orders.name()), List.of());
    SchemaObject index =
        new SchemaObject("index", List.of(orders.indexes().get(0).name()), table.name());
    for (SchemaObject object : List.of(table, index)) {
      expect("matches of the " + object, catalog.find(object).size(), 1);
    }
    expect("its foreign keys", catalog.foreignKeyDrops(table), List.of());
  }

  private void findsNothingElse(Catalog catalog) {
    List<String> problems = new ArrayList<>();
    for (String kind : catalog.kinds()) {
      try {
        if (!catalog.find(new SchemaObject(kind, List.of(ABSENT), List.of(ABSENT))).isEmpty()) {
          problems.add(kind + ": one was found that is not there");
        }
      } catch (SQLException e) {
        problems.add(kind + ": " + database.describe(e));
      }
    }
    require(problems.isEmpty(), String.join("\n", problems));
  }

  private String unknown(SQLException error) {
    return "Headroom does not know error %s, state %s (%s)"
        .formatted(error.getErrorCode(), error.getSQLState(), database.describe(error));
  }
}
