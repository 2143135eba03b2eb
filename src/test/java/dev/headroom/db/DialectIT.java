package dev.headroom.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Plan;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.dialect.DurabilitySetting;
import dev.headroom.db.table.Rows;
import dev.headroom.db.table.Table;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each dialect does on its server. */
class DialectIT {

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void whereLocalFilesAreForbiddenInsertsLoadTheSameRows(TestServer server) throws SQLException {
    String url = server.address().url().replace("jdbc:mariadb:", "jdbc:mysql:");
    Database database =
        new Database(
            server
                .plan(
                    "backends.db.url="
                        + url
                        + (url.contains("?") ? "&" : "?")
                        + "allowLocalInfile=false")
                .backends()
                .get(0));
    Table table = Table.of("inserted", "n integer, d decimal(6, 2) null", "n");
    AtomicInteger next = new AtomicInteger();
    Rows rows =
        row -> {
          int n = next.incrementAndGet();
          return n <= 5_050
              && (n % 2 == 0 ? row.integer(n).nothing() : row.integer(n).decimal(1, 2)) != null;
        };

    try (DbConnection connection = database.connect()) {
      database.loader().createTable(connection, table, database.backend());
      try {
        assertThat(database.loader().load(connection, table, rows)).isEqualTo(5_050);
        assertThat(
                connection.query(
                    "select concat(count(*), ' ', sum(d)) from inserted", row -> row.getString(1)))
            .containsExactly("5050 25.25");
      } finally {
        connection.execute("drop table inserted");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void defaultsThatWouldCutWorkShortAreLifted(TestServer server) throws SQLException {
    String url = server.address().url();
    Plan plan =
        server.plan(
            "backends.db.url="
                + url
                + (url.contains("?") ? "&" : "?")
                + "sessionVariables=sql_select_limit=1,sql_safe_updates=1,wait_timeout=1");
    try (DbConnection connection = new Database(plan.backends().get(0)).connect()) {
      assertThat(
              connection.query(
                  "select @@sql_safe_updates union all select @@wait_timeout",
                  row -> row.getInt(1)))
          .containsExactly(0, 2147483);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLSERVER"})
  void anErrorBehindAResultIsNotHidden(TestServer server) {
    try (DbConnection connection = server.connect()) {
      assertThatThrownBy(() -> connection.query("select 1; select 1 / ?", row -> row.getInt(1), 0))
          .isInstanceOf(SQLException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSettingsOfDurabilityAreAmongThoseThatAreRecorded(TestServer server) throws SQLException {
    Dialect dialect = new Database(server.plan().backends().get(0)).dialect();
    try (DbConnection connection = server.connect()) {
      assertThat(dialect.server().settings(connection).keySet())
          .isNotEmpty()
          .containsAll(
              dialect.server().durabilitySettings().stream().map(DurabilitySetting::name).toList());
    }
  }
}
