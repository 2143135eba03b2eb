package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.jvm.Threads;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headroom drops the objects that it made, and no others of their names. */
class OwnershipIT extends OwnServers {
  private static final String SHOP =
      "create table a (id int); create table customers (id int primary key, v int)";

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aReplacedTableStopsEveryCommandUntilItIsMoved(String server) throws Exception {
    Path workload = workload(server, SHOP, "teardown: drop table customers,");
    Cli.run("load", workload).expect(0);
    sql(server, "drop table customers", "create table customers (id int primary key, v int)");

    for (String command : List.of("drop", "load", "run")) {
      assertThat(Cli.run(command, workload).expect(1).err())
          .contains("table customers", "did not create");
    }
    assertThat(tables(server)).contains("a", "customers");
    sql(server, "alter table customers rename to mine");
    Cli.run("drop", workload).expect(0);
    assertThat(tables(server)).containsExactly("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aDumpRestoredOverItsLoadIsTheUsers(String server) throws Exception {
    sql(server, SHOP.split(";", -1));
    Path dump = dumpOf(server);
    empty();
    Path workload = workload(server, Files.readString(dump), "");
    Cli.run("load", workload).expect(0);
    restore(server, dump);

    assertThat(Cli.run("load", workload, "--reload").expect(1).err()).contains("replaced");
    Cli.run("drop", workload).expect(1);
    assertThat(tables(server)).contains("a", "customers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aCopyOfALoadIsUsedButLeftForTheUserToDrop(String server) throws Exception {
    Path workload = workload(server, SHOP, "");
    Cli.run("load", workload).expect(0);
    restore(server, dumpOf(server));

    assertThat(Cli.run("load", workload).expect(0).out()).contains("kept");
    String refusal = Cli.run("drop", workload).expect(1).err().strip();
    sql(server, refusal.substring(refusal.indexOf("drop table")).split(";"));
    Cli.run("drop", workload).expect(0);
    assertThat(tables(server)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "postgres, truncate a; vacuum full; alter table customers alter v type bigint; cluster",
    // MySQL rebuilds a table for a new column if it is empty.
    "mariadb, truncate a; insert into customers (id) values (7); create index i on customers (v); alter table customers add w int"
  })
  void maintenanceLeavesATableItsOwn(String server, String maintenance) throws Exception {
    Path workload = workload(server, SHOP, "");
    Cli.run("load", workload).expect(0);
    sql(server, maintenance.split(";", -1));

    Cli.run("drop", workload).expect(0);
    assertThat(tables(server)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void planRefusesToRenameAndDrop(String server) throws Exception {
    sql(server, "create table precious (id int)");
    String rename = "alter table precious rename to old; create table fresh (id int);";

    assertThat(Cli.run("plan", workload(server, rename + "drop table old", "")).expect(1).out())
        .contains("table precious, which Headroom did not create");
    Cli.run("load", workload(server, rename, "teardown: drop table old,")).expect(1);
    assertThat(tables(server)).containsExactly("precious");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "do $$ begin execute format('drop %s %s', 'table', 'precious'); end $$",
        "do $$ begin execute format('alter %s precious rename to old', 'table'); end $$; drop table old",
        "begin; create schema s; do $$ begin execute format('alter %s precious set schema s', 'table'); end $$; drop schema s cascade"
      })
  void aDropThatOnlyShowsAtRunTimeIsStopped(String setup) throws Exception {
    sql("postgres", "create table precious (id int)");

    assertThat(Cli.run("load", workload("postgres", setup, "")).expect(1).err())
        .contains("was stopped before");
    assertThat(tables("postgres")).containsAnyOf("precious", "old");
  }

  @Test
  void operatorsCastsAndWhatBlocksCreateAreDropped() throws Exception {
    Path workload =
        workload(
            "postgres",
            """
            set search_path = public, pg_catalog;
            create function near(int, int) returns boolean language sql as 'select abs($1 - $2) < 3';
            create operator ~~~ (leftarg = int, rightarg = int, function = near);
            create temp table scratch (id int);
            drop table scratch;
            create type mood as enum ('fine');
            create cast (text as mood) with inout;
            create table event (id serial) partition by list (id);
            create function add(n int) returns void language plpgsql as $$
              begin execute format('create table %I partition of event for values in (%s)', 'p' || n, n); end $$;
            select add(n) from generate_series(1, 3) n;
            begin;
            do $$ begin execute format('create %s pair as (a int)', 'type'); exception when others then null; end $$;
            commit;
            create procedure step() language plpgsql as $$ begin create table log (id int); commit; end $$;
            call step()""",
            "");

    Cli.run("load", workload).expect(0);
    assertThat(Cli.run("load", workload, "--reload").expect(0).err()).doesNotContain("warning");
    Cli.run("drop", workload).expect(0);
    postgres.execute("drop schema public restrict; create schema public");
  }

  @Test
  void aSwitchToAnotherSchemaIsRefused() throws Exception {
    assertThat(Cli.run("load", workload("mariadb", "use mysql;" + SHOP, "")).expect(1).err())
        .contains("switches its schema or database to mysql");
    Cli.run("load", workload("mariadb", "use bench;" + SHOP, "")).expect(0);
  }

  @Test
  void aTableThatAProcedureNamesAtRunTimeIsDropped() throws Exception {
    Path workload =
        workload(
            "mariadb",
            "create procedure make(n int) begin set @s = concat('create ', 'table p', n, ' (id int)'); prepare s from @s; execute s; end; call make(1)",
            "");
    Cli.run("load", workload).expect(0);

    Cli.run("drop", workload).expect(0);
    assertThat(tables("mariadb")).isEmpty();
  }

  /** The setup waits for a lock, which the test holds until it has created its own table. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      postgres | do $$ begin perform pg_advisory_lock(7); end $$ | select pg_advisory_lock(7) | select 1 from pg_locks where not granted
      mariadb  | create procedure p() do get_lock('7', 99); call p() | select get_lock('7', 0) | select 1 from information_schema.processlist where state = 'User lock'
      """)
  void whatAnotherSessionCreatesMeanwhileIsNotItsOwn(
      String server, String waits, String lock, String waiting) throws Exception {
    Path workload = workload(server, "create table ours (id int);" + waits, "");
    CompletableFuture<Cli> load;
    try (Connection holder = DriverManager.getConnection(url(server))) {
      holder.createStatement().execute(lock);
      load = CompletableFuture.supplyAsync(() -> Cli.run("load", workload), Threads.each("load"));
      while (sql(server, waiting).isEmpty() && !load.isDone()) {
        Thread.sleep(20);
      }
      sql(server, "create table theirs (id int)");
      // This is all that a kill would leave.
      assertThat(sql(server, "select detail from headroom_custom"))
          .anyMatch(row -> row.contains("ours"));
    }

    assertThat(load.join().expect(0).err()).contains("theirs", "will not drop it");
    Cli.run("drop", workload).expect(0);
    assertThat(tables(server)).containsExactly("theirs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aNameThatAFailedSetupNeverReachedIsNotItsOwn(String server) throws Exception {
    Path workload =
        workload(server, "create table a (id int); nonsense; create table b (id int)", "");
    Cli.run("load", workload).expect(1);
    sql(server, "create table b (id int)");

    Cli.run("drop", workload).expect(1);
    Cli.run("drop", workload(server, "select 1", "")).expect(0);
    assertThat(tables(server)).containsExactly("b");
  }

  @Test
  void aPartitionThatTheUserAttachedDoesNotGoWithItsParent() throws Exception {
    Path workload = workload("postgres", "create table event (id int) partition by list (id)", "");
    Cli.run("load", workload).expect(0);
    postgres.execute("create table mine partition of event default");

    assertThat(Cli.run("drop", workload).expect(1).err()).contains("public.mine", "detach");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aTableWithTheNameOfTheRecordIsLeftAlone(String server) throws Exception {
    sql(server, "create table headroom_custom (fact text, detail text)");

    assertThat(Cli.run("load", workload(server, SHOP, "")).expect(1).err())
        .contains("did not create");
    assertThat(sql(server, "select fact from headroom_custom")).isEmpty();
  }

  @Test
  void aRecordOfNamesAloneTellsAReplacedTableByItsAge() throws Exception {
    Path workload = workload("postgres", SHOP, "");
    Cli.run("load", workload).expect(0);
    postgres.execute(
        """
        delete from headroom_custom where fact in ('format', 'object');
        insert into headroom_custom values ('kinds', 'all'), ('created', '0%3Atable%3Aa'), ('created', '1%3Atable%3Acustomers')""");
    postgres.execute("drop table customers; create table customers (id int); truncate a");

    assertThat(Cli.run("drop", workload).expect(1).err()).contains("replaced its table customers,");
    postgres.execute("alter table customers rename to mine");
    Cli.run("drop", workload).expect(0);
    assertThat(tables("postgres")).containsExactly("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "postgres, public, create procedure headroom_payment() language sql as 'select 7'",
    "mariadb, bench, create procedure headroom_payment() select 7"
  })
  void theStandardWorkloadKnowsItsOwnAndOthers(String server, String schema, String procedure)
      throws Exception {
    Path workload = onShared(server, "1", "tpcc: {warehouses: 1}").workload();
    Cli.run("load", workload).expect(0);
    Cli.run("load", workload(server, SHOP, "")).expect(0);
    sql(
        server,
        procedure,
        "create table copy "
            + (server.equals("postgres") ? "(like item including all)" : "like item"));

    Plan plan = Plans.read(Files.readString(workload), Map.of());
    Database database = new Database(plan.backends().get(0));
    try (DbConnection connection = database.connect()) {
      assertThat(
              new TpccWorkload(Plans.tpcc(plan), plan.seed())
                  .on(database, connection)
                  .foreignTables())
          .containsExactly(schema + ".copy");
    }
    assertThat(Cli.run("run", workload).expect(1).err())
        .contains("did not create the procedure headroom_payment");
    restore(server, dumpOf(server, "district"));
    assertThat(Cli.run("drop", workload).expect(1).err())
        .contains("its table district has been rebuilt");
    sql(server, "drop table district");
    Cli.run("drop", workload).expect(0);
    assertThat(tables(server)).containsExactly("a", "copy", "customers", "headroom_custom");
    sql(server, "call headroom_payment()");
  }

  /** Triggers stand in for a proxy that reports commits which it has lost. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      district        | true              | does not see the rows sent to district
      headroom_load   | true              | finds an unfinished load
      headroom_custom | fact = 'done'     | finds an unfinished setup
      """)
  void aLoadWhoseCommitsAreLostIsNotComplete(String table, String rows, String message)
      throws Exception {
    postgres.execute(
        """
        create function lose() returns trigger language plpgsql as $$
          begin delete from %1$s where %2$s; return null; end $$;
        create function attach() returns event_trigger language plpgsql as $$
          begin
            if exists (select from pg_event_trigger_ddl_commands() where object_identity = 'public.%1$s') then
              create trigger lose after insert on %1$s execute function lose();
            end if;
          end $$;
        create event trigger lossy on ddl_command_end when tag in ('CREATE TABLE') execute function attach()"""
            .formatted(table, rows));
    Path workload =
        table.equals("headroom_custom")
            ? workload("postgres", SHOP, "")
            : onShared("postgres", "1", "tpcc: {warehouses: 1}").workload();

    Cli load = Cli.run("load", workload).expect(1);

    assertThat(load.err()).contains(message);
    assertThat(load.out()).doesNotContain("loaded");
    assertThat(Cli.run("plan", workload).out()).contains("an unfinished");
  }

  private static List<String> tables(String server) throws SQLException {
    return sql(
        server,
        "select table_name from information_schema.tables where table_schema in ('public', 'bench') order by 1");
  }

  private static Path workload(String server, String setup, String teardown) throws IOException {
    Path file = Files.writeString(Files.createTempFile(directory, "setup", ".sql"), setup);
    return onShared(
            server,
            "1",
            "custom: {setup: '%s', %s transactions: [{name: t, sql: select 1}]}"
                .formatted(file, teardown))
        .workload();
  }
}
