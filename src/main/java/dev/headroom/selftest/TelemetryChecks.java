package dev.headroom.selftest;

import static dev.headroom.selftest.Mismatch.require;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.TelemetrySql;
import dev.headroom.telemetry.ServerSource;
import java.sql.SQLException;
import java.util.List;
import java.util.TreeMap;

/** Each query of a run's telemetry. The tables must be loaded, so that there is work to count. */
record TelemetryChecks(Checker checker, Fixture fixture, TelemetrySql sql) {
  void run() {
    new TreeMap<>(sql.counters())
        .forEach((subject, query) -> check(subject, () -> counters(sql.get(query))));
    check("waits", this::sessions);
    check(
        "other sessions",
        () -> fixture.connection().one(sql.get("others"), row -> row.getDouble(1)));
    check("the sizes of the data and the cache", this::sizes);
  }

  private void check(String subject, DbConnection.Work check) {
    checker.checkIfAllowed("Telemetry: " + subject, sql.right(), check);
  }

  private void counters(String query) throws SQLException {
    ServerSource.Counters counters = fixture.connection().one(query, ServerSource.Counters::read);
    if (counters.values().isEmpty()) {
      // A server that keeps no such figures says why.
      throw new Checker.NotApplicable(
          counters.note().orElseThrow(() -> new Mismatch("it gave no figure")));
    }
  }

  private void sessions() throws SQLException {
    fixture.asUser(
        TpccPlan.SqlStyle.STATEMENTS,
        (client, user) -> {
          // Behind a pooler, only a transaction has a session.
          user.execute(Fixture.NAMES.in("select 1 from warehouse"));
          require(
              fixture.connection().query(sql.get("sessions"), row -> row.getDouble(3)).stream()
                  .anyMatch(count -> count > 0),
              "the server did not show the pool's session; that may need " + sql.right());
        });
  }

  private void sizes() throws SQLException {
    for (String size : List.of("data_bytes", "cache_bytes")) {
      require(
          fixture.connection().one(sql.get("sizes"), row -> row.getLong(size)) > 0,
          "it gave no " + size);
    }
  }
}
