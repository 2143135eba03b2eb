package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on real servers that measure nothing, or less than it seems. */
class BrokenRunsIT extends OwnServers {
  private static final String TABLE =
      """
      custom:
        setup: |
          create table t (id int primary key, v int not null);
          insert into t values (1, 0), (2, 0);
        transactions:
      """;

  @Test
  void aFullDiskIsNoCutoff() throws Exception {
    Path small = Files.createDirectory(postgres.file("small"));
    assumeTrue(
        exitCodeOf("mount", "-t", "tmpfs", "-o", "size=2m,mode=700", "tmpfs", small.toString())
            == 0,
        "needs the right to mount");
    try {
      postgres.give(small);
      postgres.execute("create tablespace small location '" + small + "'");
      ShortRun run =
          onPostgres(
              "2, 40",
              """
          custom:
            setup: create table t (v text) tablespace small
            transactions:
              - {name: ins, think: 200ms, params: {v: 'text(1500)'}, sql: 'insert into t select :v from generate_series(1, 10)'}
          """);

      assertThat(run.run(1)).contains("No cutoff was found", "No space left on device");
      assertThat(run.finding("server-failing")).contains("make room");
    } finally {
      postgres.execute("drop table if exists t");
      postgres.execute("drop tablespace if exists small");
      assertThat(exitCodeOf("umount", "--lazy", small.toString())).isZero();
    }
  }

  @Test
  void norIsAnErrorThatHeadroomDoesNotKnow() throws Exception {
    postgres.execute("create sequence s maxvalue 200");
    ShortRun run =
        onPostgres(
            "2, 40",
            "custom: {transactions: [{name: next, think: 200ms, sql: select nextval('s')}]}");

    run.run(1);

    assertThat(run.finding("server-failing"))
        .contains("at 2 users", "reached maximum value", "had passed before");
  }

  @Test
  void norIsAReadOnlyServer() throws Exception {
    ShortRun run =
        onPostgres("10", TABLE + "    - {name: upd, think: 200ms, sql: update t set v = 1}");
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

  @ParameterizedTest
  @ValueSource(ints = {10, 45})
  void soIsTheLimitOnPreparedStatements(int limit) throws Exception {
    ShortRun run =
        ShortRun.of(
            directory, mariadb.url(), "10", "tpcc: {warehouses: 1, pacing: 0.01, sql: statements}");
    Cli.run("load", run.workload()).expect(0);
    mariadb.execute("set global max_prepared_stmt_count = " + limit);
    try {
      Cli failed = Cli.run(run.arguments()).expect(1);
      assertThat(failed.out() + failed.err()).contains("useServerPrepStmts=false");
      Cli.run(
              "plan",
              run.workload(),
              "--set",
              "backends.db.url=" + mariadb.url() + "&useServerPrepStmts=false")
          .expect(0);
    } finally {
      mariadb.execute("set global max_prepared_stmt_count = default");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"deadlock_detected", "raise_exception"})
  void errorsThatTheLoadCausesStillGiveACutoff(String code) throws Exception {
    postgres.execute(
        """
        create function work() returns void language plpgsql as $$ begin
          if not pg_try_advisory_xact_lock(1) then raise 'busy' using errcode = '%s'; end if;
          perform pg_sleep(0.1);
        end $$"""
            .formatted(code));
    ShortRun run =
        onPostgres(
            "1, 30", "custom: {transactions: [{name: work, think: 20ms, sql: select work()}]}");

    assertThat(run.run(0)).contains("serves 1 to 30 users");
    assertThat(run.codes()).contains("limited-by-errors").doesNotContain("server-failing");
  }

  @Test
  void aGainOverABracketIsCountedFromItsUpperEnd() throws Exception {
    String work = "custom: {transactions: [{name: work, think: 20ms, sql: select pg_sleep(0.1)}]}";
    ShortRun slow = onPostgres("2, 100", work);
    ShortRun fast = onPostgres("150", work);
    slow.run(0, "cutoff.limit=1500ms", "ramp.warmup=2s", "ramp.max-warmup=2s");
    fast.run(0, "cutoff.limit=1500ms", "backends.db.connections=60");

    assertThat(Cli.run("compare", slow.out(), fast.out()).expect(0).out())
        .contains("at least 50% more");
  }

  @Test
  void soDoTimeOuts() throws Exception {
    ShortRun run =
        onPostgres(
            "2, 300",
            "custom: {transactions: [{name: work, think: 20ms, sql: select pg_sleep(0.1)}]}");

    assertThat(run.run(0, "cutoff.limit=2500ms", "backends.db.timeout=3s"))
        .contains("serves 2 to 300 users");
    assertThat(run.backend().at("/steps/1/overBy").asText()).isEqualTo("timeouts");
  }

  @ParameterizedTest
  @CsvSource({
    "postgres, 'insert into t values (5000, 0)', duplicate key",
    "mariadb, update t set v = null, cannot be null"
  })
  void aRareTypeThatFailsLeavesTheGateUnmet(String server, String sql, String error)
      throws Exception {
    ShortRun run =
        on(
            server,
            "100",
            TABLE
                + """
            - {name: read, weight: 993, think: 100ms, sql: select v from t}
            - {name: checkout, weight: 7, think: 100ms, sql: '%s'}
        """
                    .formatted(sql));

    assertThat(run.run(1, "backends.db.expect-users=100"))
        .contains("UNCLEAR: db serves 100 users", "checkout", error);
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void statementsThatFindNoRowAreNamed(String server) throws Exception {
    ShortRun run =
        on(
            server,
            "30",
            TABLE
                + """
            - {name: miss, weight: 6, think: 50ms, sql: update t set v = 1 where id = 9}
            - {name: half, think: 50ms, sql: [select v from t, delete from t where id = 9]}
            - {name: often, think: 50ms, params: {id: 'uniform(1, 4)'}, sql: 'select v from t where id = :id'}
            - {name: same, think: 50ms, sql: update t set v = v where id = 1}
        """);

    assertThat(run.run(1, "backends.db.expect-users=30"))
        .contains(
            "no statement of miss found or changed a row",
            "statement 2 of half never found",
            "often transactions found no row",
            "but most transactions never found")
        .doesNotContain("of same", "same transactions");
  }

  @Test
  void deliveriesThatFindNoOrderAreCountedAndIdleWarehousesAreAFinding() throws Exception {
    ShortRun run = onPostgres("1", "tpcc: {warehouses: 2, pacing: 0.01, mix: {delivery: 1}}");
    Cli.run("load", run.workload()).expect(0);
    postgres.execute("delete from new_order");

    run.run(0);

    assertThat(run.finding("no-rows")).contains("delivery");
    JsonNode delivery = run.backend().at("/steps/0/transactions/delivery");
    assertThat(delivery.get("empty")).isEqualTo(delivery.get("committed"));
    assertThat(run.finding("idle-warehouses")).contains("1 against 2");
  }

  @ParameterizedTest
  @CsvSource({"postgres, pg_sleep(2), p95", "mariadb, sleep(2), mean"})
  void aRareTypeThatIsAlwaysSlowIsNamed(String server, String sleep, String metric)
      throws Exception {
    ShortRun run =
        on(
            server,
            "60",
            TABLE
                + """
            - {name: read, weight: 99, think: 300ms, sql: select v from t}
            - {name: slow, think: 300ms, sql: select %s}
        """
                    .formatted(sleep));

    run.run(
        0,
        "cutoff={limit: 1900ms, metric: " + metric + "}",
        "backends.db.connections=20",
        "ramp.measure=6s",
        "ramp.max-measure=24s");

    assertThat(run.finding("slow-transaction")).startsWith("slow was over the limit");
  }

  @ParameterizedTest
  @CsvSource({
    "postgres, 'repeat(''x'', 90000000)'",
    "mariadb, 'repeat(''x'', 9000000) from seq_1_to_20'"
  })
  void headroomsOwnMemoryIsNotBlamedOnTheServer(String server, String large) throws Exception {
    ShortRun run =
        on(
            server,
            "1",
            "custom: {transactions: [{name: big, think: 100ms, sql: \"select " + large + "\"}]}");

    try (Jar jar =
        new Jar(
            List.of("env", "JAVA_TOOL_OPTIONS=-Xmx80m"),
            directory,
            run.arguments("backends.db.connections=1"))) {
      assertThat(jar.expectExit(1)).contains("-Xmx4g").doesNotContain("fewer than");
    }
  }

  @Test
  void failuresAndRowsComeFromAgentsToo() throws Exception {
    Path key = directory.resolve("agents.key");
    Cli.run("keygen", key).expect(0);
    try (Jar agent = new Jar(directory, "agent", "--listen", "127.0.0.1:0", "--key", key)) {
      Pattern listening = Pattern.compile("Listening on (\\S+)\\R");
      agent.await(() -> listening.matcher(agent.output()).find());
      String address =
          listening.matcher(agent.output()).results().findFirst().orElseThrow().group(1);
      ShortRun run =
          onPostgres(
              "20",
              TABLE
                  + """
              - {name: miss, think: 100ms, sql: select v from t where id = 9}
              - {name: full, think: 100ms, sql: "do $$ begin raise 'full' using errcode = 'disk_full'; end $$"}
          """);

      try (Jar console = new Jar(directory, run.arguments("--agents=" + address, "--key=" + key))) {
        console.expectExit(1);
      }

      assertThat(run.finding("server-failing")).contains("full failed", "make room");
      assertThat(run.finding("no-rows")).contains("miss");
    }
  }

  @Test
  void aPasswordIsMaskedHoweverItIsSpelledOrEchoed() throws Exception {
    ShortRun run =
        onPostgres(
            "10",
            """
        custom:
          transactions:
            - {name: bad, think: 100ms, params: {id: 'uniform(1, 2)'}, sql: "select (case when :id = 1 then '1' else 'S3cret' || 'Pw9x' end)::int"}
        """);

    Cli done =
        Cli.run(
                run.arguments(
                    "backends.db.url=" + postgres.url() + "&password=S3cretPw%39x",
                    "backends.db.before=echo S3cretPw9x %53%33cretpw9x"))
            .expect(1);

    assertThat(done.out() + done.err())
        .contains("*** ***", "integer: \"***\"")
        .doesNotContainIgnoringCase("cretPw");
    try (Stream<Path> files = Files.list(run.out())) {
      assertThat(Stream.concat(files, Stream.of(run.junit())))
          .allSatisfy(file -> assertThat(file).content().doesNotContainIgnoringCase("cretPw"));
    }
  }

  @ParameterizedTest
  @CsvSource({"before, sleep 600", "after, sh -c 'trap \"\" TERM; sleep 600'"})
  void aCommandThatHangsIsEndedWithItsChildren(String when, String child) throws Exception {
    ShortRun run =
        onPostgres("2", "custom: {transactions: [{name: one, think: 100ms, sql: select 1}]}");

    run.run(
        1,
        "backends.db." + when + "=" + child + " & echo $! > pid; wait; touch went-on",
        "backends.db.command-timeout=1s");

    assertThat(run.finding("run-failed"))
        .contains("its " + when + " command did not end within 1s");
    assertThat(run.workload().resolveSibling("went-on")).doesNotExist();
    // Where nothing reaps orphans, one that has ended stays in the table, without its command.
    while (ProcessHandle.of(
            Long.parseLong(Files.readString(run.workload().resolveSibling("pid")).strip()))
        .flatMap(process -> process.info().command())
        .isPresent()) {
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aHealthyRunHasNoneOfTheseFindings(String server) throws Exception {
    ShortRun run = on(server, "20", "tpcc: {warehouses: 1, pacing: 0.01}");

    run.run(0, "ramp.warmup=1s", "ramp.max-warmup=1s", "backends.db.expect-users=20");

    assertThat(run.codes()).isSubsetOf("not-held", "data-in-memory", "queue-changing", "unsettled");
  }

  @Test
  void aHostThatOtherWorkKeepsBusyDoesNotMakeLocksALackOfCpu() throws Exception {
    ShortRun run =
        onPostgres(
            "60",
            TABLE
                + "    - {name: upd, think: 100ms, sql: [update t set v = 1, select pg_sleep(0.05)]}");
    List<Process> others = new ArrayList<>();
    try {
      while (others.size() < Runtime.getRuntime().availableProcessors()) {
        others.add(new ProcessBuilder("nice", "sh", "-c", "while :; do :; done").start());
      }
      Cli.run(run.arguments("cutoff.limit=1s", "ramp.warmup=3s", "backends.db.connections=8"));
    } finally {
      others.forEach(Process::destroy);
    }

    assertThat(run.backend().at("/bottleneck/cause").asText()).isNotEqualTo("server-cpu");
  }

  @Test
  void aColdFirstStepDoesNotMakeThemASmallPool() throws Exception {
    postgres.execute("create sequence calls");
    ShortRun run =
        onPostgres(
            "1, 80",
            TABLE
                + "    - {name: upd, think: 100ms, sql: [update t set v = 1, \"select pg_sleep(case when nextval('calls') < 12 then 0.4 else 0.04 end)\"]}");

    run.run(
        0,
        "cutoff.limit=1500ms",
        "ramp.warmup=1s",
        "ramp.max-warmup=1s",
        "backends.db.connections=8");

    assertThat(run.backend().at("/steps/1/audit/slowdown").asDouble()).isBetween(0.1, 1.5);
    assertThat(run.backend().at("/bottleneck/cause").asText()).isIn("locks", "cannot-tell");
    assertThat(run.codes()).doesNotContain("pool-held-back");
  }

  private static ShortRun onPostgres(String users, String sections) throws IOException {
    return on("postgres", users, sections);
  }

  private static int exitCodeOf(String... command) throws Exception {
    return new ProcessBuilder(command).start().waitFor();
  }
}
