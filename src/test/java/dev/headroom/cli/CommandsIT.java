package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.config.model.DataUse;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.result.step.Telemetry;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands on a healthy server. */
@Timeout(300)
class CommandsIT {
  @TempDir Path directory;

  @Test
  void whatTheServerCannotGiveIsRefusedBeforeLoading() throws IOException {
    Path workload = write(TestServer.POSTGRESQL.workload());

    assertThat(
            Cli.run("run", workload, "--set", "backends.db.connections=5000")
                .expect(1)
                .err()
                .lines())
        .singleElement()
        .asString()
        .contains("needs 5,000 connections and the server has room for");
    assertThat(
            Cli.run("plan", workload, "--set", "backends.db.tablespace=x\"; drop").expect(1).out())
        .contains("no tablespace x\"; drop", "pg_default");
  }

  @ParameterizedTest
  @EnumSource(TestServer.class)
  void someoneElsesTableSurvivesEveryCommand(TestServer server) throws IOException, SQLException {
    Path workload = write(server.workload());
    try (DbConnection connection = server.connect()) {
      connection.execute("create table customer (id int)");
      try {
        connection.execute("insert into customer values (7)");
        for (List<String> command :
            List.of(List.of("load"), List.of("run", "--reload"), List.of("drop"))) {
          assertThat(
                  Cli.run(Stream.concat(command.stream(), Stream.of(workload)).toArray())
                      .expect(1)
                      .err())
              .containsIgnoringCase("did not create the table customer ");
        }
        assertThat(connection.query("select id from customer", row -> row.getInt(1)))
            .containsExactly(7);
      } finally {
        connection.execute("drop table customer");
      }
    }
  }

  @Test
  void aCompleteLoadIsKeptAndReplacedOnlyOnRequest() throws IOException, SQLException {
    Path workload = write(TestServer.POSTGRESQL.workload());
    try (DbConnection connection = TestServer.POSTGRESQL.connect()) {
      assertThat(Cli.run("load", workload).expect(0).out()).contains("loaded 1 warehouse");
      connection.execute("update warehouse set w_ytd = 0");

      assertThat(Cli.run("load", workload).expect(0).out()).contains("kept");
      assertThat(Cli.run("load", workload, "--set", "seed=7").expect(1).err())
          .contains("from seed 42", "--reload");
      assertThat(
              Cli.run("run", workload, "--set", "backends.db.tablespace=pg_default")
                  .expect(1)
                  .err())
          .contains("asks for 1 warehouse from seed 42 in pg_default");
      assertThat(Cli.run("check", workload).expect(1).out())
          .contains("BROKEN  Condition 1:", "w_id=1 w_ytd=0.00");
      Cli.run("load", workload, "--reload").expect(0);
      Cli.run("check", workload).expect(0);

      // A record of the load is no proof that each table is still the one that was loaded.
      connection.execute("drop table history; create table history (mine int)");
      assertThat(Cli.run("drop", workload).expect(1).err()).contains("the table history ");
      connection.execute("drop table history");
      Cli.run("drop", workload).expect(0);
      assertThat(
              connection.query(
                  "select proname from pg_proc where proname like 'headroom%'",
                  row -> row.getString(1)))
          .isEmpty();
    }
  }

  @Test
  void aRunThatWaitsForLocksSaysSoAndMissesItsGate() throws IOException, SQLException {
    Path workload =
        write(
            TestServer.POSTGRESQL.workload()
                + "cutoff: {limit: 1s}\nramp: {users: [50], warmup: 3s, max-warmup: 3s, measure: 6s, resolution: none}");
    Path out = directory.resolve("out");
    Cli.run("load", workload).expect(0);
    try (DbConnection connection = TestServer.POSTGRESQL.connect()) {
      // Each payment then holds the one warehouse for 50 ms.
      connection.execute(
          "create function pause() returns trigger language plpgsql as 'begin perform pg_sleep(0.05); return null; end'");
      connection.execute(
          "create trigger pause after update on warehouse for each row execute function pause()");
      try {
        Cli.run(
                "run",
                workload,
                "--out",
                out,
                "--set",
                "tpcc={warehouses: 1, pacing: 0, mix: {payment: 1}}",
                "--set",
                "backends.db.expect-users=50")
            .expect(3);
      } finally {
        connection.execute("drop function pause cascade");
        Cli.run("drop", workload).expect(0);
      }
    }

    Telemetry.Server server =
        ResultFolder.read(out).backends().get(0).steps().get(0).server().orElseThrow();
    assertThat(server.busyShares().keySet()).first().isEqualTo(Telemetry.Activity.LOCK);
    assertThat(server.logWrites().bytesPerSecond()).isPositive();
  }

  @Test
  void repeatsAreInterleavedAndEachStartsFromAFreshLoad() throws IOException {
    Path workload =
        write(
            TestServer.POSTGRESQL
                    .workload()
                    .replaceFirst("\\[(\\{.*})]", "[&a $1, {<<: *a, name: other}]")
                    .replaceFirst(
                        "tpcc.*",
                        """
                        custom:
                          setup: create table visits (id int)
                          transactions: [{name: visit, think: 200ms, sql: insert into visits values (1)}]
                          ledger: {transaction: visit, count: select count(*) from visits}""")
                + "repeats: 2\nreload: true\ncutoff: {limit: 20s}\nramp: {users: [20], warmup: 0s, measure: 2s, hold: 4s, cycle: 1s}");
    Path out = directory.resolve("out");

    Cli cli =
        Cli.run(
                "run",
                workload,
                "--out",
                out,
                "--set",
                "backends.other.first-warmup=1s",
                "--set",
                "backends.other.first-warmup-users=30")
            .expect(0);
    Cli.run("drop", workload).expect(0);

    assertThat(
            cli.err()
                .lines()
                .filter(line -> line.contains("step 1"))
                .map(line -> line.split(":", -1)[0]))
        .containsExactly("db", "other", "other", "db");
    assertThat(
            ResultFolder.read(out).backends().stream().flatMap(backend -> backend.runs().stream()))
        .hasSize(4)
        .allMatch(
            run ->
                run.setup().facts().get(DataUse.LEDGER_COUNT).equals("0")
                    && run.ledger().found() > 0);
    assertThat(
            Files.readAllLines(out.resolve("intervals.csv")).stream()
                .filter(line -> line.contains(",0,warmup,30,")))
        .hasSize(2)
        .allMatch(line -> line.startsWith("other,"));
  }

  private Path write(String yaml) throws IOException {
    return Files.writeString(directory.resolve("workload.yaml"), yaml);
  }
}
