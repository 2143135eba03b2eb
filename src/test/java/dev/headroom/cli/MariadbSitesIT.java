package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.section.PlanReader;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings that real MariaDB sites have: each works, or is named with its remedy. */
class MariadbSitesIT extends OwnServers {
  private static final String TPCC = "tpcc: {warehouses: 1, pacing: 0.01}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      innodb_force_primary_key = 1, max_binlog_cache_size = 8388608 | innodb_force_primary_key = 0, max_binlog_cache_size = default
      local_infile = 0, max_allowed_packet = 16384                  | local_infile = 1, max_allowed_packet = default
      """)
  void theLoadKeepsWithinThem(String settings, String usual) throws Exception {
    if (settings.contains("innodb_force")) {
      PrivateMariadb.assumeNotMysql("innodb_force_primary_key");
    }
    ShortRun run = on("mariadb", "10", TPCC);
    mariadb.execute("set global " + settings);
    try {
      run.run(0);
      assertThat(run.cutoff()).isEqualTo("above-range 10 null");
      Cli.run("check", run.workload()).expect(0);
    } finally {
      mariadb.execute("set global " + usual);
    }
  }

  @Test
  void planWarnsOfTooFewPreparedStatements() throws Exception {
    Path workload = on("mariadb", "10", TPCC).workload();
    mariadb.execute("set global max_prepared_stmt_count = 100");
    try {
      assertThat(Cli.run("plan", workload, "--set", "tpcc.sql=statements").expect(0).out())
          .contains("may prepare 140 statements", "max_prepared_stmt_count");
      assertThat(Cli.run("plan", workload).expect(0).out()).doesNotContain("may prepare");
    } finally {
      mariadb.execute("set global max_prepared_stmt_count = default");
    }
  }

  @Test
  void theRowsOfAnUnfinishedLoadAreRemovedWithinTheLimitOnATransaction() throws Exception {
    sql(
        "mariadb",
        "create table part (id int primary key, text char(100)) select seq id, repeat('x', 100) text from "
            + series("mariadb", 30000));
    mariadb.execute("set global max_binlog_cache_size = 1048576, binlog_format = 'ROW'");
    Database database =
        new Database(
            PlanReader.read(on("mariadb", "10", TPCC).workload(), List.of(), Map.of())
                .backends()
                .get(0));
    try (DbConnection connection = database.connect()) {
      assertThatThrownBy(() -> connection.execute("delete from part"))
          .hasMessageContaining("max_binlog_cache_size");

      database.loader().deleteMany(connection, "delete from part where id > 1");

      assertThat(sql("mariadb", "select id from part")).containsExactly("1");
    } finally {
      mariadb.execute("set global max_binlog_cache_size = default, binlog_format = default");
    }
  }

  @Test
  void anotherStorageEngineIsRefusedBeforeTheLoad() throws Exception {
    PrivateMariadb.assumeNotMysql("enforce_storage_engine");
    ShortRun run = on("mariadb", "10", TPCC);
    mariadb.execute("set global enforce_storage_engine = Aria, sql_mode = ''");
    try {
      assertThat(Cli.run("plan", run.workload()).expect(1).out())
          .contains("in Aria", "enforce_storage_engine");
      assertThat(Cli.run("load", run.workload()).expect(1).err()).contains("in Aria");
      assertThat(sql("mariadb", "show tables")).isEmpty();
    } finally {
      mariadb.execute("set global enforce_storage_engine = null, sql_mode = default");
    }
  }
}
