package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
    ShortRun run = on("mariadb", "10", TPCC);
    mariadb.execute("set global " + settings);
    try {
      assertThat(run.run(0)).contains("serves at least 10 users");
      Cli.run("check", run.workload()).expect(0);
    } finally {
      mariadb.execute("set global " + usual);
    }
  }

  @Test
  void anotherStorageEngineIsRefusedBeforeTheLoad() throws Exception {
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
