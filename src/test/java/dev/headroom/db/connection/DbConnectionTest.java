package dev.headroom.db.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.db.TestServer;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class DbConnectionTest {
  @Test
  void aRefusalIsGivenAndALostConnectionIsThrown() throws SQLException {
    DbConnection connection = TestServer.H2.connect();
    try (connection) {
      assertThat(connection.attempt(() -> connection.execute("select 1"))).isEmpty();
      assertThat(connection.attempt(() -> connection.execute("select * from absent"))).isPresent();
    }
    assertThatThrownBy(() -> connection.attempt(() -> connection.execute("select 1")))
        .isInstanceOf(SQLException.class);
  }

  @Test
  void describingAStatementTellsItsTypesAndDoesNotRunIt() throws SQLException {
    try (DbConnection connection = TestServer.H2.connect()) {
      connection.execute("create local temporary table described (n bigint)");

      assertThat(connection.describe("insert into described values (?)", List.of()))
          .contains(List.of(Types.BIGINT));
      assertThat(connection.query("select n from described", row -> row.getLong(1))).isEmpty();
      assertThatThrownBy(() -> connection.describe("select absent from described", List.of()))
          .isInstanceOf(SQLException.class);
    }
  }

  @Test
  void aDriverThatPreparesByRunningIsNotAsked() throws SQLException {
    try (DbConnection own = TestServer.H2.connect()) {
      StatementProtocol protocol =
          new StatementProtocol(StatementProtocol.Trait.PREPARES_BY_RUNNING);

      assertThat(new DbConnection(own.jdbc(), protocol, closed -> {}).describe("no SQL", List.of()))
          .isEmpty();
    }
  }
}
