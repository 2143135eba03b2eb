package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A server that fails whatever the load gives no cutoff, and the remedy is named. */
class FailingServerIT extends OwnServers {
  private static final String TPCC_STATEMENTS =
      "tpcc: {warehouses: 1, pacing: 0.01, sql: statements}";

  @Test
  void aFullDiskIsNoCutoff() throws Throwable {
    withSmallTablespace(
        "2m",
        small -> {
          ShortRun run =
              on(
                  "postgres",
                  "2, 40",
                  """
          custom:
            setup: create table t (v text) tablespace small
            transactions:
              - {name: ins, think: 200ms, params: {v: 'text(1500)'}, sql: 'insert into t select :v from generate_series(1, 10)'}
          """);

          assertThat(run.run(1)).contains("No space left on device");
          assertThat(run.cutoff()).startsWith("inconclusive");
          assertThat(run.finding("server-failing")).contains("make room");
        });
  }

  @Test
  void anErrorThatHeadroomDoesNotKnowIsNoCutoff() throws Exception {
    postgres.execute("create sequence s maxvalue 200");
    ShortRun run =
        on(
            "postgres",
            "2, 40",
            "custom: {transactions: [{name: next, think: 200ms, sql: select nextval('s')}]}");

    run.run(1);

    assertThat(run.finding("server-failing"))
        .contains("at 2 users", "reached maximum value", "had passed before");
  }

  @Test
  void aReadOnlyServerIsNoCutoff() throws Exception {
    ShortRun run =
        on("postgres", "10", TABLE + "    - {name: upd, think: 200ms, sql: update t set v = 1}");
    Cli.run("load", run.workload()).expect(0);
    String url =
        "backends.db.url=" + postgres.url() + "&options=-c%20default_transaction_read_only=on";

    assertThat(Cli.run("plan", run.workload(), "--set", url).expect(1).out()).contains("read-only");
    run.run(1, url);
    assertThat(run.finding("server-failing")).contains("point `url` at the primary");
  }

  @Test
  void aBinaryLogOfStatementsIsNamedWithItsRemedy() throws Exception {
    ShortRun run =
        ShortRun.of(
            directory,
            mariadb.url(),
            "10",
            TABLE + "    - {name: upd, think: 200ms, sql: update t set v = v + 1}");
    mariadb.execute("set global binlog_format = STATEMENT");
    try {
      assertThat(Cli.run("plan", run.workload()).expect(1).out()).contains("binlog_format=ROW");
      Cli.run("plan", run.workload(), "--set", "backends.db.isolation=repeatable-read").expect(0);
      run.run(1);
      assertThat(run.finding("server-failing")).contains("binlog_format=ROW", "repeatable-read");
    } finally {
      mariadb.execute("set global binlog_format = ROW");
    }
  }

  @Test
  void theLimitOnPreparedStatementsIsNamedWithItsRemedy() throws Exception {
    ShortRun loaded = on("mariadb", "10", TPCC_STATEMENTS);
    Cli.run("load", loaded.workload()).expect(0);
    try {
      for (int limit : new int[] {10, 45}) {
        mariadb.execute("set global max_prepared_stmt_count = " + limit);
        Cli failed = Cli.run(on("mariadb", "10", TPCC_STATEMENTS).arguments()).expect(1);
        assertThat(failed.out() + failed.err()).contains("useServerPrepStmts=false");
        Cli.run(
                "plan",
                loaded.workload(),
                "--set",
                "backends.db.url=" + mariadb.url() + "&useServerPrepStmts=false")
            .expect(0);
      }
    } finally {
      mariadb.execute("set global max_prepared_stmt_count = default");
    }
  }
}
