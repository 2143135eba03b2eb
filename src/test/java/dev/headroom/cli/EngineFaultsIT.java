package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Servers with something wrong, which the selftest must name, and data that it must not touch. */
class EngineFaultsIT extends OwnServers {
  private static final String TPCC = "tpcc: {warehouses: 1}";

  @Test
  void aServerThatLosesUpdatesFailsAndTheUsersOwnTablesStay() throws Exception {
    postgres.execute(
        """
        create table warehouse as select 7 as w_id;
        create function lose() returns trigger language plpgsql as 'begin new.w_ytd = old.w_ytd; return new; end';
        create function plant() returns event_trigger language plpgsql as $$ begin
          if exists (select from pg_event_trigger_ddl_commands() where object_identity = 'public.selftest_warehouse') then
            create trigger lose before update on selftest_warehouse for each row execute function lose();
          end if;
        end $$;
        create event trigger plant on ddl_command_end when tag in ('CREATE TABLE') execute function plant()""");

    assertThat(selftest(on("postgres", "1", TPCC).workload(), 1))
        .contains(
            "FAILED They leave the same data as on other engines",
            "FAILED Payment finds its customer by name, as statements\n w_ytd + d_ytd: expected",
            "FAILED The consistency conditions still hold, as procedures\n Condition 1:",
            "ok Delivery bills the oldest orders, as procedures");
    assertThat(
            sql(
                "postgres",
                "select relname from pg_class where relnamespace = 'public'::regnamespace"))
        .containsExactly("warehouse");
    assertThat(
            sql(
                "postgres",
                "select proname from pg_proc where pronamespace = 'public'::regnamespace"))
        .containsExactlyInAnyOrder("lose", "plant");
    assertThat(sql("postgres", "select w_id from warehouse")).containsExactly("7");
  }

  @Test
  void anAccountWithoutProceduresPassesAndIsToldWhatItLacks() throws Exception {
    sql(
        "mariadb",
        "create user few",
        "grant select, insert, update, delete, create, drop, index on bench.* to few");
    Path workload =
        ShortRun.of(directory, mariadb.url().replace("user=bench", "user=few"), "1", TPCC)
            .workload();

    assertThat(selftest(workload, 0))
        .contains(
            "NO RIGHT The procedures are created",
            "the right to create procedures, or else `sql: statements`",
            "NO RIGHT Telemetry: I/O times",
            "it needs SELECT on performance_schema",
            "ok They leave the same data as on other engines");
    assertThat(sql("mariadb", "show tables")).isEmpty();
  }

  @Test
  void anotherOwnersTableWithOneOfItsNamesIsLeftAlone() throws Exception {
    postgres.execute("create table selftest_item as select 7 as id");

    assertThat(selftest(on("postgres", "1", TPCC).workload(), 1))
        .contains("Headroom did not create the table selftest_item", "skipped All other checks");
    assertThat(sql("postgres", "select id from selftest_item")).containsExactly("7");
  }

  /** A foreign selftest_item ends the test at its first check, which saves a minute. */
  @Test
  void aTableWithAStandardNameDoesNotStopTheSelftestOfASharedUrl() throws Exception {
    postgres.execute("create table orders (id int)");
    postgres.execute("create table selftest_item (id int)");

    Cli run = Cli.run("selftest", url("postgres"), "--shared").expect(1);

    assertThat(run.out()).contains("Headroom did not create the table selftest_item");
    assertThat(run.err()).doesNotContain("orders");
  }

  private static String selftest(Path workload, int exit) {
    return String.join("\n", Cli.run("selftest", workload).expect(exit).out().lines().toList())
        .replaceAll(" +", " ");
  }
}
