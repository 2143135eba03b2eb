package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Setups as people and dump tools write them, beside objects that are not Headroom's. */
class SetupsIT extends OwnServers {
  private static final String SHOP =
      """
      create table team (id int primary key, captain int, name varchar(40), logo %s);
      create table player (id int primary key, team int, note text, foreign key (team) references team (id));
      alter table team add foreign key (captain) references player (id);
      create index by_name on team (name);
      create view menu as select name from team;
      create view a_menu as select * from menu;
      create sequence tickets;
      insert into team values (1, null, 'it''s; /* Zoë 😀', %s);
      insert into player values (1, 1, concat('two', chr(10), 'lines')), (2, 1, null);
      update team set captain = 1""";

  @Test
  void whatPgDumpWritesLoadsReloadsAndDrops() throws Exception {
    postgres.execute(
        SHOP.formatted("bytea", "'\\x89500027'")
            + """
        ;
        create type mood as enum ('fine');
        create domain year as int check (value > 0);
        create table visit (id serial, mood mood, made year) partition by range (id);
        create table visit_1 partition of visit for values from (0) to (9);
        create index on visit (mood);
        create function teams() returns setof team language plpgsql as $$ begin return query select * from team; end $$;
        create function touch() returns trigger language plpgsql as $$ begin return new; end $$;
        create trigger touched before update on team for each row execute function touch();
        create aggregate total(int) (sfunc = int4pl, stype = int);
        select lo_from_bytea(0, 'large'); create role gone; alter table team owner to gone; grant select on player to gone""");
    Path dump =
        dump(
            postgres.program("pg_dump"),
            "-h",
            "127.0.0.1",
            "-p",
            "" + postgres.port(),
            "-U",
            "bench",
            "-E",
            "SQL_ASCII",
            "postgres");
    empty();
    postgres.execute("drop role gone; select lo_unlink(oid) from pg_largeobject_metadata");

    assertRoundTrip("postgres", dump, "encode(logo, 'hex')", "passed over");
  }

  @Test
  void soDoesWhatMariadbDumpWrites() throws Exception {
    String shop = SHOP.formatted("blob", "0x89500027").replace("chr(", "char(");
    sql(
        "mariadb",
        (isMysql("mariadb") ? shop.replace("create sequence tickets", "do 1") : shop).split(";\n"));
    mariadb.execute(
        "create trigger touched before update on team for each row begin set @a = 1; set @b = 2; end");
    Path dump =
        dump(
            "mariadb-dump",
            "--no-defaults",
            "-h",
            "127.0.0.1",
            "-P",
            "" + mariadb.port(),
            "-u",
            "bench",
            "bench");
    empty();

    assertRoundTrip("mariadb", dump, "hex(logo)", "loading");
  }

  private static void assertRoundTrip(String server, Path dump, String logo, String said)
      throws Exception {
    Path workload = withFile(server, dump);

    assertThat(Cli.run("load", workload).expect(0).err()).contains(said);
    assertThat(Cli.run("plan", workload).expect(0).out())
        .contains("it would be kept")
        .doesNotContain("team");
    Cli.run("load", workload, "--reload").expect(0);
    assertThat(
            sql(
                server,
                "select concat(a_menu.name, "
                    + logo
                    + ", note) from a_menu, team join player on player.id = captain"))
        .containsExactly("it's; /* Zoë 😀89500027two\nlines");
    Cli.run("drop", workload).expect(0);
    assertThat(objects(server)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void changesToOtherTablesWorkAndPlanListsThem(String server) throws Exception {
    sql(server, "create table theirs (id int)");
    Path workload =
        withSetup(
            server,
            "create table ours (id int);\ninsert into ours values (1);\ncreate index extra on theirs (id);\ninsert into theirs values (1);");

    assertThat(Cli.run("plan", workload).expect(0).out())
        .contains(".sql:3: create index on table theirs", ".sql:4: insert into table theirs")
        .doesNotContain("ours");
    Cli.run("load", workload).expect(0);
    Cli.run("load", workload, "--reload").expect(0);
    Cli.run("drop", workload).expect(0);
    assertThat(sql(server, "select id from theirs")).hasSize(2);
  }

  @Test
  void whatOthersHaveComeToUseIsKeptAndNamed() throws Exception {
    Path workload =
        withSetup(
            "postgres",
            "create or replace function one() returns int language sql as 'select 1'; create table ours (id int)");
    Cli.run("load", workload).expect(0);
    postgres.execute("create view theirs as select one()");

    assertThat(Cli.run("drop", workload).expect(0).err()).contains("kept the function one");
    Cli.run("load", workload).expect(0);
    postgres.execute("drop view theirs");
    Cli.run("drop", workload).expect(0);
    assertThat(objects("postgres")).isEmpty();
  }

  @Test
  void whatOthersAddLaterSurvivesAReloadAndADrop() throws Exception {
    Path workload =
        withSetup(
            "postgres",
            "drop schema if exists app cascade; create schema app; create function one(int) returns int return 1");
    Cli.run("load", workload).expect(0);
    postgres.execute(
        "create table app.theirs (id int); create function one(text) returns int return 2");

    Cli.run("load", workload, "--reload").expect(1);
    postgres.execute("alter function one(text) rename to two");
    assertThat(Cli.run("load", workload).expect(1).err())
        .contains("would drop or replace its schema app");
    assertThat(sql("postgres", "select two('') + count(*) from app.theirs")).containsExactly("2");
    postgres.execute("drop schema app cascade");
  }

  @Test
  void aGrantThatSpoilsItsTransactionIsNotPassedOver() throws Exception {
    assertThat(
            Cli.run(
                    "load",
                    withSetup(
                        "postgres",
                        "begin; create table t (id int); grant select on t to missing; commit"))
                .expect(1)
                .err())
        .contains("missing");
  }

  @Test
  void aTeardownThatFailsToRevokeStops() throws Exception {
    Path workload =
        onShared(
                "postgres",
                "1",
                "custom: {setup: create table t (id int), teardown: revoke select on t from missing, transactions: [{name: t, sql: select 1}]}")
            .workload();
    Cli.run("load", workload).expect(0);

    assertThat(Cli.run("drop", workload).expect(1).err())
        .contains("the teardown failed", "missing");
  }

  @Test
  void aLoadOfTheFirstReleaseOwnsTheFunctionsOfItsSetup() throws Exception {
    Path workload =
        withSetup(
            "postgres",
            "create table ours (id int); create or replace function one() returns int language sql as 'select 1'");
    Cli.run("load", workload).expect(0);
    postgres.execute(
        "delete from headroom_custom where fact in ('format', 'object'); insert into headroom_custom values ('created', '0%3Atable%3Aours')");

    assertThat(Cli.run("load", workload).expect(0).out()).contains("kept");
    Cli.run("drop", workload).expect(0);
    assertThat(objects("postgres")).isEmpty();
  }

  private static Path dump(String... command) throws Exception {
    Path file = Files.createTempFile(directory, "dump", ".sql");
    assertThat(new ProcessBuilder(command).redirectOutput(file.toFile()).start().waitFor())
        .isZero();
    return file;
  }
}
