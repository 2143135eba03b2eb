package dev.headroom.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.Plans;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.db.postgres.PostgresDialect;
import dev.headroom.db.sqlserver.SqlServerDialect;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DialectTest {
  @ParameterizedTest
  @CsvSource({
    "SQL_SERVER, 1205, 42000, CONFLICT", "SQL_SERVER, 3960, S0002, CONFLICT",
        "SQL_SERVER, 1222, S0002, CONFLICT",
    "SQL_SERVER, 1213, S0002, OTHER", "SQL_SERVER, 0, 08S01, UNREACHABLE",
        "SQL_SERVER, 4060, S0001, NO_DATABASE",
    "MYSQL, 1213, 40001, CONFLICT", "MYSQL, 1020, HY000, CONFLICT", "MYSQL, 1205, HY000, CONFLICT",
    "MYSQL, 1040, 08004, TOO_MANY_CONNECTIONS", "POSTGRESQL, 0, 40001, CONFLICT",
        "POSTGRESQL, 1205, 23505, OTHER"
  })
  void eachEngineHasItsOwnCodes(TestEngine engine, int code, String state, ErrorKind fault) {
    assertThat(engine.dialect().classify(new SQLException("in any language", state, code)))
        .isEqualTo(fault);
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, 08P01, FATAL: SASL authentication failed, check `user` and `password`",
    "POSTGRESQL, 08P01, FATAL: no such database: x, the pooler's list",
    "POSTGRESQL, 22023, FATAL: invalid value for parameter \"TimeZone\", -Duser.timezone=UTC",
    "MYSQL, 08000, Self signed certificates. Either set, serverSslCert=FILE"
  })
  void aSitesRefusalGetsItsOwnRemedy(
      TestEngine engine, String state, String message, String remedy) {
    assertThat(engine.dialect().remedy(new SQLException(message, state))).contains(remedy);
  }

  @Test
  void sqlServerKeepsItsTlsDefaultsAndNamesTheSettingForASelfSignedCertificate() {
    Backend backend =
        Plans.with("backends.a.url=jdbc:sqlserver://db;LoginTimeout=99").backends().get(0);
    SQLException refusal =
        new SQLException(
            "PKIX path building failed. ClientConnectionId:1234",
            "08S01",
            new IOException(new CertificateException()));

    assertThat(Database.properties(backend, new SqlServerDialect()))
        .containsEntry("sendStringParametersAsUnicode", "false")
        .doesNotContainKeys("encrypt", "trustServerCertificate", "loginTimeout");
    assertThat(new Database(backend).failure("connect", refusal))
        .hasMessageContaining("(PKIX path building failed); ")
        .hasMessageContaining(";trustServerCertificate=true");
  }

  @Test
  void theNameOfAPlaceStaysAName() {
    Table table =
        new Table(
            "t",
            List.of(Column.integer("a")),
            List.of("a"),
            List.of(new Table.Index("t_a", List.of("a"))));
    Backend backend =
        Plans.with(
                "backends.a.url=jdbc:sqlserver://db",
                "backends.a.tablespace=x]; \"drop",
                "backends.a.index-tablespace=keys")
            .backends()
            .get(0);

    assertThat(new SqlServerDialect().finishTable(table, backend))
        .containsExactly(
            "alter table t add constraint t_pk primary key (a) on [x]]; \"drop]",
            "create index t_a on t (a) on [keys]");
    assertThat(
            new PostgresDialect()
                .finishTable(
                    table,
                    Plans.with(
                            "backends.a.url=jdbc:postgresql:db", "backends.a.tablespace=x]; \"drop")
                        .backends()
                        .get(0)))
        .contains("create index t_a on t (a) tablespace \"x]; \"\"drop\"");
  }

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
    Table table =
        new Table(
            "inserted",
            List.of(Column.integer("n"), Column.decimal("d", 6, 2).orNull()),
            List.of("n"),
            List.of());
    AtomicInteger next = new AtomicInteger();
    Rows rows =
        row -> {
          int n = next.incrementAndGet();
          return n <= 5_050
              && (n % 2 == 0 ? row.integer(n).nothing() : row.integer(n).decimal(1, 2)) != null;
        };

    try (DbConnection connection = database.connect()) {
      database.dialect().createTable(connection, table, database.backend());
      try {
        assertThat(database.builtIn().load(connection, table, rows)).isEqualTo(5_050);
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
    BuiltInDialect dialect = new Database(server.plan().backends().get(0)).builtIn();
    try (DbConnection connection = server.connect()) {
      assertThat(dialect.settings(connection).keySet())
          .isNotEmpty()
          .containsAll(dialect.durabilitySettings().stream().map(DurabilitySetting::name).toList());
    }
  }
}
