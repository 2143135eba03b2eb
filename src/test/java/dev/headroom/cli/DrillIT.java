package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Drills on the primary and the standby of examples/failover. No test here depends on how fast they
 * are.
 */
@Timeout(300)
class DrillIT {
  private static final Path EXAMPLE = Path.of("examples/failover").toAbsolutePath();

  @TempDir Path directory;
  private int primary;
  private int standby;
  private String cluster;

  @BeforeEach
  void choosePorts() throws IOException {
    PrivatePostgres.assumeAvailable();
    primary = PrivatePostgres.freePort();
    standby = PrivatePostgres.freePort();
    cluster =
        "PRIMARY_PORT=%s STANDBY_PORT=%s PATH=%s:$PATH %s/cluster.sh "
            .formatted(primary, standby, System.getenv("HEADROOM_TEST_POSTGRESQL_BIN"), EXAMPLE);
  }

  @AfterEach
  void remove() throws Exception {
    if (cluster != null) {
      shell(signal("CONT") + "; " + cluster + "stop");
    }
  }

  private static void shell(String command) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .as(command)
        .isZero();
  }

  /** To the primary and all its sessions. */
  private String signal(String name) {
    return "p=$(head -n 1 ${TMPDIR:-/tmp}/headroom-failover-%s/primary/postmaster.pid) && kill -s %s $p $(cat /proc/$p/task/$p/children)"
        .formatted(primary, name);
  }

  private static long number(int port, String sql) throws SQLException {
    return numbers(port, sql).iterator().next();
  }

  private static Set<Long> numbers(int port, String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=bench");
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      Set<Long> all = new HashSet<>();
      while (row.next()) {
        all.add(row.getLong(1));
      }
      return all;
    }
  }

  /**
   * The commands run five seconds in, two seconds apart. The servers stay for the test to look at.
   */
  private Object[] arguments(
      String command, String synchronous, List<String> events, String... settings)
      throws IOException {
    List<String> listed = new ArrayList<>();
    for (String event : events) {
      Path script = Files.writeString(directory.resolve("event" + listed.size()), event);
      listed.add(
          "{name: e%s, at: %ss, run: sh %s}"
              .formatted(listed.size(), 5 + 2 * listed.size(), script));
    }
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            Files.readString(EXAMPLE.resolve("drill.yaml"))
                .replace(
                    "./cluster.sh start", "SYNCHRONOUS=" + synchronous + " " + cluster + "start")
                .replace("./cluster.sh stop", "'true'")
                .replace(":5451", ":" + primary)
                .replace(":5452", ":" + standby));
    return Stream.concat(
            Stream.of(command, file, "--out", directory.resolve("out")),
            Stream.concat(
                    Stream.of(
                        "ramp.warmup=1s",
                        "cutoff.limit=10s",
                        "drill={rate: 100, duration: %ss, events: %s}"
                            .formatted(13 + 2 * events.size(), listed)),
                    Stream.of(settings))
                .flatMap(setting -> Stream.of("--set", setting)))
        .toArray();
  }

  private JsonNode saved(String path) throws IOException {
    return new ObjectMapper()
        .readTree(directory.resolve("out/result.json").toFile())
        .at("/backends/0/" + path);
  }

  @Test
  void aSynchronousStandbyLosesNothingAndServesTheReads() throws Exception {
    String answer =
        Cli.run(
                arguments(
                    "drill",
                    "on",
                    List.of(
                        cluster
                            + "primary stop -m immediate; sleep 1; "
                            + cluster
                            + "standby promote")))
            .expect(0)
            .out();

    assertThat(answer).contains("an outage of").doesNotContain("LOST");
    assertThat(saved("drills/0/outage").asText()).isEqualTo("ended");
    assertThat(saved("drills/0/outageSeconds").asDouble()).isGreaterThan(1);
    assertThat(saved("drills/0/lost").toString()).isEqualTo("0");
    assertThat(saved("runs/0/ledger/found").asLong())
        .isEqualTo(number(standby, "select count(*) from orders"));
    assertThat(saved("steps/0/nodes/1/tps").asDouble())
        .isEqualTo(saved("steps/0/transactions/history/committed").asDouble() / 4);
    assertThat(directory.resolve("out/report.html")).content().contains("Throughput of pair");
    assertThat(Cli.run("report", directory.resolve("out")).expect(0).out())
        .contains("an outage of");
    assertThat(
            Cli.run("compare", directory.resolve("out"), directory.resolve("out")).expect(2).err())
        .contains("holds a drill");
  }

  @Test
  void aStandbyThatWasCutOffLosesWhatOnlyTheOldPrimaryHas() throws Exception {
    String cutOff =
        "echo \"primary_conninfo = ''\" >> ${TMPDIR:-/tmp}/headroom-failover-%s/standby/postgresql.auto.conf; %sstandby reload"
            .formatted(primary, cluster);
    assertThat(
            Cli.run(arguments("drill", "off", List.of(cutOff, cluster + "failover")))
                .expect(1)
                .out())
        .contains("LOST");

    shell(cluster + "primary start");
    long onlyThere =
        Sets.difference(
                numbers(primary, "select id from orders"),
                numbers(standby, "select id from orders"))
            .size();
    assertThat(saved("runs/0/ledger/lost").asLong()).isPositive();
    assertThat(onlyThere)
        .isBetween(saved("runs/0/ledger/lost").asLong(), saved("drills/1/lostAtMost").asLong());
  }

  /** The old primary comes back and takes writes, so the ledger must know which to count. */
  @Test
  void aSilentPrimaryIsLeftLongBeforeTheTimeOut() throws Exception {
    Cli.run(
            arguments(
                "drill",
                "on",
                List.of(
                    signal("STOP")
                        + "; "
                        + cluster
                        + "standby promote; sleep 8; "
                        + signal("CONT")),
                "backends.pair.timeout=10m",
                "drill.duration=17s"))
        .expect(0);

    assertThat(saved("drills/0/outage").asText()).isNotEqualTo("unended");
    assertThat(saved("runs/0/ledger/found").asLong())
        .isEqualTo(number(standby, "select count(*) from orders"))
        .isGreaterThan(number(primary, "select count(*) from orders"));
  }

  @Test
  void aFailedCommandIsAFindingAndCtrlCSavesTheEventsSoFar() throws Exception {
    try (Jar drill =
        new Jar(
            directory,
            arguments(
                "drill",
                "on",
                List.of("exit 7", "sleep 3; echo asleep; sleep 600"),
                "drill.duration=1h"))) {
      drill.await(() -> drill.output().contains("asleep"));
      drill.process.destroy();
      assertThat(drill.expectExit(130)).contains("exit code 7", "not complete");
    }
    assertThat(saved("drills").findValuesAsText("name")).containsExactly("e0", "e1");
    assertThat(saved("findings").findValuesAsText("code")).contains("event-failed");
  }

  @Test
  void aReplicaThatCannotKeepUpIsFound() throws Exception {
    try (Jar run =
        new Jar(
            directory,
            arguments(
                "run",
                "off",
                List.of("true"),
                "ramp={rates: [100], warmup: 2s, max-warmup: 2s, measure: 8s, max-measure: 8s, resolution: none}"))) {
      run.await(() -> Files.exists(directory.resolve("out/intervals.csv")));
      number(standby, "select 1 from pg_wal_replay_pause()");
      run.expectExit(0);
    }
    assertThat(saved("findings").findValuesAsText("code")).contains("lag-growing");
    String scans = "select idx_scan + seq_scan from pg_stat_user_tables where relname = 'orders'";
    long reads = saved("steps/0/transactions/history/committed").asLong();
    assertThat(number(standby, scans)).isGreaterThanOrEqualTo(reads);
    assertThat(number(primary, scans)).isLessThan(reads / 4);
  }
}
