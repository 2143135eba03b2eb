package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that others use, or whose disk is small, is left as it was. */
class SharedDatabaseIT extends OwnServers {
  private static final String DELETES =
      "custom: {transactions: [{name: t, think: 100ms, params: {id: 'uniform(1, 3)'}, sql: 'delete from carts where id = :id'}]}";
  private static final String READS =
      "custom: {transactions: [{name: t, think: 100ms, sql: select count(*) from carts}]}";

  /** Sends one statement again and again, on one connection or on a new one each time. */
  private static final class Client implements AutoCloseable {
    private volatile boolean closed;
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> work;

    Client(String url, String sql, boolean reconnects) {
      work =
          CompletableFuture.runAsync(
              () -> {
                while (!closed) {
                  try (Connection connection = DriverManager.getConnection(url);
                      Statement statement = connection.createStatement()) {
                    do {
                      statement.execute(sql);
                      started.complete(null);
                      LockSupport.parkNanos(reconnects ? 0 : 100_000_000);
                    } while (!closed && !reconnects);
                  } catch (SQLException e) {
                    throw new IllegalStateException(e);
                  }
                  LockSupport.parkNanos(100_000_000);
                }
              },
              job -> new Thread(job).start());
      CompletableFuture.anyOf(started, work).join();
    }

    @Override
    public void close() {
      closed = true;
      work.join();
    }
  }

  private static void createCarts(String server) throws SQLException {
    sql(
        server,
        "create table carts (id int primary key, n int)",
        "insert into carts values (1, 0), (2, 0), (3, 0), (4, 0)");
  }

  /** An account that sees no other account's sessions. */
  private static String withFewRights(String server) throws SQLException {
    if (server.equals("postgres")) {
      sql(
          server,
          "drop role if exists few",
          "create role few login",
          "grant usage on schema public to few",
          "grant select, delete on carts to few");
    } else {
      sql(server, "create user if not exists few", "grant select, delete on bench.* to few");
    }
    return url(server).replace("user=bench", "user=few");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres | select n from carts where id = 4        | false | false
          postgres | select n from carts where id = 4        | false | true
          postgres | update carts set n = n + 1 where id = 4 | true  | true
          mariadb  | select n from carts where id = 4        | false | false
          mariadb  | update carts set n = n + 1 where id = 4 | true  | true
          """)
  @SuppressWarnings("try")
  void aWorkloadThatWritesRefusesWhileOthersWork(
      String server, String work, boolean reconnects, boolean fewRights) throws Exception {
    createCarts(server);
    ShortRun run =
        ShortRun.of(directory, fewRights ? withFewRights(server) : url(server), "2", DELETES);

    try (Client client = new Client(url(server), work, reconnects)) {
      assertThat(Cli.run(run.arguments()).expect(1).err())
          .contains("other clients are working in this database", "--shared");
      assertThat(Cli.run("plan", run.workload()).expect(1).out()).contains("other clients");
    }

    assertThat(sql(server, "select count(*) from carts")).containsExactly("4");
    assertThat(run.backend().get("steps")).isEmpty();
  }

  @Test
  @SuppressWarnings("try")
  void readsGoOnAndSoDoWritesWhereTheUserSaysSoButASetupRefuses() throws Exception {
    createCarts("postgres");

    try (Client client = new Client(url("postgres"), "select count(*) from carts", false)) {
      on("postgres", "2", READS).run(0);
      Path setup =
          on(
                  "postgres",
                  "2",
                  READS.replace("{transactions", "{setup: delete from carts, transactions"))
              .workload();
      assertThat(Cli.run("load", setup).expect(1).err()).contains("other clients");
      assertThat(sql("postgres", "select count(*) from carts")).containsExactly("4");
      on("postgres", "2", DELETES).run(0, "--shared");
    }

    assertThat(sql("postgres", "select count(*) from carts")).doesNotContain("4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  @SuppressWarnings("try")
  void aSetupsTablesAreNotDroppedWhileOthersWorkInThem(String server) throws Exception {
    createCarts(server);
    Path workload =
        on(
                server,
                "2",
                "custom: {setup: create table own (n int), transactions: [{name: t, sql: delete from own}]}")
            .workload();
    Cli.run("load", workload).expect(0);

    try (Client client = new Client(url(server), "insert into own values (1)", false)) {
      assertThat(Cli.run("drop", workload).expect(1).err()).contains("in the tables of the setup");
    }
    try (Client client = new Client(url(server), "update carts set n = n + 1", false)) {
      assertThat(Cli.run("drop", workload).expect(0).out()).contains("dropped");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  @SuppressWarnings("try")
  void anIdlePoolAndAMonitorAreNoClients(String server) throws Exception {
    createCarts(server);
    String monitoring =
        server.equals("postgres")
            ? "select *, pg_total_relation_size(relid) from pg_stat_user_tables"
            : "select * from information_schema.tables, information_schema.processlist where table_schema = 'bench'";

    try (Connection idle = DriverManager.getConnection(url(server));
        Statement last = idle.createStatement();
        Client monitor = new Client(url(server), monitoring, false);
        Client pings = new Client(url(server), "select 1", false)) {
      last.execute("update carts set n = 1");
      last.execute("update carts set n = 2");
      assertThat(Cli.run("plan", on(server, "2", DELETES).workload()).expect(0).out())
          .contains("Nothing was found");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aUrlRefusesADatabaseThatHasOtherTables(String server) throws Exception {
    createCarts(server);

    for (String command : new String[] {"plan", "load", "run", "selftest"}) {
      assertThat(Cli.run(command, url(server)).expect(1).err())
          .contains("1 table", "carts", "--shared");
    }

    assertThat(Cli.run("drop", url(server)).expect(0).out()).contains("nothing to drop");
    Cli.run("plan", url(server), "--shared").expect(0);
  }

  @Test
  void aLoadThatWillNotFitIsRefusedOrStoppedAndTheServerStaysUp() throws Throwable {
    withSmallTablespace(
        "150m",
        small -> {
          postgres.execute("create database small tablespace small");
          String url = url("postgres").replace("/postgres?", "/small?");

          assertThat(Cli.run("run", url).expect(1).err())
              .contains("the load needs about", small.toString(), "lower tpcc.warehouses");

          Path endless =
              ShortRun.of(
                      directory,
                      url,
                      "2",
                      READS.replace(
                          "{transactions",
                          "{setup: 'create unlogged table carts as select generate_series(1, 100000000) id', transactions"))
                  .workload();
          assertThat(Cli.run("load", endless).expect(1).err())
              .contains("about to fill the disk of " + small);
          assertThat(postgres.file("log")).content().doesNotContain("No space left");
        });
  }

  @Test
  void aServerThatGoesAwayDuringALoadMayHaveAFullDisk() throws Exception {
    Path workload =
        on(
                "postgres",
                "2",
                READS.replace(
                    "{transactions",
                    "{setup: ['create table carts (id int)', 'select pg_terminate_backend(pid) from (select pid from pg_stat_activity where datid is not null order by pid = pg_backend_pid()) a'], transactions"))
            .workload();

    assertThat(Cli.run("load", workload, "--shared").expect(1).err()).contains("a full disk");
  }
}
