package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.Run;
import dev.headroom.store.ResultFolder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code reset: true} on real servers. */
class ResetIT extends OwnServers {
  private static final String COPIES = "select %s like 'headroom\\_copy\\_%%'";

  /**
   * Each commit takes a job, and fails unless the first one has found all that the test made.
   * MariaDB 10.11 crashes if two sessions prepare an insert whose default is from a sequence.
   */
  private static final String WORK =
      """
      reset: true
      custom:
        transactions:
          - {name: work, think: 100ms, protocol: simple, sql: ['insert into done (job) select max(id) from open_jobs', 'delete from jobs where id = newest()']}
        ledger: {transaction: work, count: select count(*) from audit}
      """;

  private static List<String> copies(String server) throws SQLException {
    return sql(
        server,
        COPIES.formatted(
            server.equals("postgres")
                ? "datname from pg_database where datname"
                : "schema_name from information_schema.schemata where schema_name"));
  }

  private static void createJobs(String server) throws SQLException {
    if (server.equals("postgres")) {
      sql(
          server,
          "create table jobs (id serial primary key, twice int generated always as (2 * id) stored)",
          "insert into jobs select from generate_series(1, 50000)",
          "create table done (id serial primary key, job int not null)",
          "create table audit (done int references done)",
          "create view open_jobs as select id from jobs",
          "create function newest() returns int stable language sql as 'select max(id) from jobs'",
          "create function note() returns trigger language plpgsql as 'begin insert into audit values (new.id); return null; end'",
          "create trigger noted after insert on done for each row execute function note()");
    } else {
      sql(
          server,
          "set sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
          "create table jobs (id int auto_increment primary key, twice int as (2 * 3) stored, due date default '0000-00-00', secret int invisible)",
          "insert into jobs (id) select seq - 1 from " + series(server, 50000),
          isMysql(server) ? "do 1" : "create sequence numbers",
          "create table done (id int %s primary key, job int not null)"
              .formatted(isMysql(server) ? "auto_increment" : "default nextval(numbers)"),
          "create table audit (done int, foreign key (done) references done (id))",
          "create view zz_jobs as select id from jobs",
          "create view open_jobs as select id from zz_jobs",
          "create function newest() returns int deterministic return (select max(job) from bench.done)",
          "create trigger noted after insert on done for each row insert into `bench`.`audit` values (new.id)");
    }
  }

  private static List<String> state(String server) throws SQLException {
    List<String> all = new ArrayList<>(objects(server));
    all.addAll(
        sql(
            server,
            "select concat(count(*), ' ', sum(id)) from jobs union all select concat(count(*)) from done union all select concat(count(*)) from audit"));
    all.addAll(
        sql(
            server,
            server.equals("postgres")
                ? "select concat(last_value, is_called) from done_id_seq"
                : isMysql(server)
                    ? "select max(id) from done"
                    : "select next_not_cached_value from numbers"));
    return all;
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void eachRepeatStartsFromTheDataAsItWasFound(String server) throws Exception {
    createJobs(server);
    List<String> before = state(server);
    ShortRun run = onShared(server, "1", WORK);

    run.run(0, "repeats=2");

    List<Run> runs = ResultFolder.read(run.out()).backends().get(0).runs();
    // The ledger counts what the trigger wrote.
    assertThat(runs).hasSize(2).allMatch(each -> each.ledger().balances());
    assertThat(runs).allMatch(each -> !each.setup().url().contains("headroom_copy"));
    assertThat(run.backend().at("/steps").findValues("committed"))
        .allMatch(each -> each.asInt() > 0);
    assertThat(run.codes()).doesNotContain("used-data", "changes-tables", "failing-transaction");
    assertThat(state(server)).isEqualTo(before);
    assertThat(copies(server)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aSetupIsLoadedOnceAndItsCopiesHaveEveryRow(String server) throws Exception {
    // The insert succeeds only once on the same rows.
    ShortRun run =
        onShared(
            server,
            "1",
            "reset: true\n"
                + TABLE
                + "    - {name: once, think: 10ms, params: {n: sequence(3)}, sql: 'insert into t select :n, count(*) from t'}");

    run.run(0, "repeats=2");
    ShortRun.of(directory, url(server), "1", TABLE + "    - {name: t, sql: select 1}").run(0);

    assertThat(run.backend().at("/steps").findValues("failed"))
        .isNotEmpty()
        .allMatch(each -> each.asInt() == 0);
    assertThat(sql(server, "select count(*) from t")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aKillAtAnyMomentLosesNothing(String server) throws Exception {
    createJobs(server);
    List<String> before = state(server);
    Random random = new Random(36);
    for (int kill = 0; kill < Integer.getInteger("kills", 2); kill++) {
      try (Jar jar = new Jar(directory, onShared(server, "1", WORK).arguments())) {
        jar.await(() -> jar.output().contains("kept the tables"));
        // As often within the 50 ms after the copy has begun as in the next three seconds.
        Thread.sleep(Math.round(Math.pow(3000, random.nextDouble())));
      }
      assertThat(state(server)).isEqualTo(before);
    }
    ShortRun run = onShared(server, "1", WORK);
    try (Jar jar = new Jar(directory, run.arguments("ramp.users=[1, 2]"))) {
      jar.await(() -> jar.output().contains("step 1"));
    }
    assertThat(copies(server)).hasSize(1);

    Cli.run("run", run.workload(), "--set", "ramp.users=[1, 2]", "--resume", run.out()).expect(0);

    assertThat(run.codes()).doesNotContain("lost-commits");
    assertThat(state(server)).isEqualTo(before);
    assertThat(copies(server)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void anotherDatabaseOfTheCopysNameIsLeftAlone(String server) throws Exception {
    createJobs(server);
    String name = "headroom_copy_" + (server.equals("postgres") ? "postgres" : "bench");
    sql(server, "create database " + name);
    try {
      if (server.equals("mariadb")) {
        sql(server, "create table " + name + ".theirs (id int)");
      }
      ShortRun run = onShared(server, "1", WORK);

      assertThat(Cli.run(run.arguments()).expect(1).err()).contains("Headroom did not create");
      Cli.run("drop", run.workload()).expect(0);
      assertThat(copies(server)).containsExactly(name);
    } finally {
      sql(server, "drop database " + name);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres | create role few login | alter role few createdb; alter database postgres owner to few;
          mariadb  | create user few; grant insert, execute on bench.* to few | grant all on `headroom_copy_bench`.* to 'few'@'%'; grant select on `bench`.* to 'few'@'%'; grant trigger on `bench`.* to 'few'@'%'; grant select on mysql.proc to 'few'@'%'; grant show view on `bench`.* to 'few'@'%';
          """)
  void planNamesAllRightsThatAreMissing(String server, String account, String remedy)
      throws Exception {
    createJobs(server);
    sql(server, account.split(";", -1));
    try {
      ShortRun run =
          ShortRun.of(
              directory,
              url(server).replace("user=bench", "user=few"),
              "1",
              "reset: true\ncustom: {transactions: [{name: t, sql: select 1}]}");

      assertThat(Cli.run("plan", run.workload(), "--set", "backends.0.shared=true").expect(1).out())
          .contains(
              isMysql(server)
                  ? remedy.replace("select on mysql.proc", "show_routine on *.*")
                  : remedy);
    } finally {
      sql(server, "drop user few");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from `bench` . jobs",
        "select id from BENCH.jobs",
        "use bench",
        "delete from other.jobs"
      })
  void sqlThatWouldReachPastTheCopyIsRefused(String statement) throws Exception {
    createJobs("mariadb");
    ShortRun run =
        onShared(
            "mariadb",
            "1",
            "reset: true\ncustom: {transactions: [{name: t, sql: '%s'}]}".formatted(statement));

    assertThat(Cli.run(run.arguments()).expect(1).err())
        .containsPattern("stay in the copy|outside the copy");
    assertThat(sql("mariadb", "select count(*) from jobs")).containsExactly("50000");
  }

  @Test
  void theCopyHasTheSettingsAndThePrivacyOfTheOriginal() throws Exception {
    sql(
        "postgres",
        "create database \"My shop\"",
        "revoke connect on database \"My shop\" from public",
        "alter database \"My shop\" set search_path = 'Their schema', public",
        "alter role bench in database \"My shop\" set app.tenant = 7");
    try {
      String query =
          "select 1 / (current_database() ~ ''^headroom_copy_'' and current_setting(''search_path'') = ''\"Their schema\", public'' and current_setting(''app.tenant'') = ''7'' and not has_database_privilege(''public'', current_database(), ''connect''))::int";
      ShortRun run =
          ShortRun.of(
              directory,
              url("postgres").replace("/postgres?", "/My%20shop?"),
              "1",
              "reset: true\ncustom: {transactions: [{name: t, think: 100ms, sql: '%s'}]}"
                  .formatted(query));

      run.run(0, "backends.0.shared=true");

      assertThat(run.cutoff()).startsWith("above-range");
    } finally {
      sql("postgres", "drop database \"My shop\" with (force)");
    }
  }

  @Test
  void aCopyThatWouldNotFitIsRefused() throws Throwable {
    withSmallTablespace(
        "70m",
        any -> {
          sql("postgres", "create database small tablespace small");
          ShortRun run =
              ShortRun.of(
                  directory,
                  url("postgres").replace("/postgres?", "/small?"),
                  "1",
                  "reset: true\ncustom: {transactions: [{name: t, sql: select 1}]}");

          assertThat(Cli.run(run.arguments("backends.0.shared=true")).expect(1).err())
              .contains("the copy for `reset` needs about");
        });
  }
}
