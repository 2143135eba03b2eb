package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A run that does not have its server to itself. */
@Timeout(300)
class SharedServerIT {
  private static final String WORKLOAD =
      """
      custom:
        setup: |
          create table shared (id int primary key, v int not null);
          insert into shared values (1, 0);
        transactions: [{name: upd, think: 200ms, sql: update shared set v = v + 1}]
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = "H2", mode = EnumSource.Mode.EXCLUDE)
  void twoRunsSeeEachOtherAndTheDataStays(TestServer server) throws Exception {
    twoRuns(server.address());
  }

  @Test
  void theyDoFromTwoSchemas() throws Exception {
    TestServer.Address address = TestServer.POSTGRESQL.address();
    String reading = "custom: {transactions: [{name: one, think: 200ms, sql: select 1}]}";
    ShortRun first = on(address, reading);
    ShortRun second = on(address, reading);
    try (Jar running =
        new Jar(directory, first.arguments("ramp.measure=1h", "ramp.max-measure=1h"))) {
      running.await(first::isMeasuring);

      second.run(
          0,
          "backends.db.url="
              + address.url()
              + (address.url().contains("?") ? "&" : "?")
              + "currentSchema=information_schema");

      assertThat(second.codes()).contains("another-run");
      running.await(() -> first.codes().contains("another-run"));
    }
  }

  @Test
  void theyDoOnAServerOfH2Too() throws Exception {
    org.h2.tools.Server server =
        org.h2.tools.Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
    try {
      twoRuns(
          new TestServer.Address(
              "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + directory.resolve("db"),
              "bench",
              "bench-Pw1"));
    } finally {
      server.stop();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, select pg_sleep(0.2)",
    "MARIADB, select sleep(0.2)",
    "MYSQL, select sleep(0.2)"
  })
  void anotherBusySessionOfTheSameAccountIsAFinding(TestServer server, String sql)
      throws Exception {
    TestServer.Address address = server.address();
    ShortRun run =
        on(address, "custom: {transactions: [{name: one, think: 200ms, sql: select 1}]}");
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(
            () -> {
              try (Connection connection =
                      DriverManager.getConnection(
                          address.url().replace("jdbc:mysql:", "jdbc:mariadb:"),
                          address.user(),
                          address.password());
                  Statement statement = connection.createStatement()) {
                while (!done.get()) {
                  statement.execute(sql);
                }
              } catch (SQLException e) {
                throw new IllegalStateException(e);
              }
            });

    try {
      run.run(0, "ramp.measure=6s", "ramp.max-measure=6s");
    } finally {
      done.set(true);
    }

    other.join();
    assertThat(run.codes()).contains("other-sessions");
  }

  private void twoRuns(TestServer.Address address) throws Exception {
    ShortRun first = on(address, WORKLOAD);
    ShortRun second = on(address, WORKLOAD);
    try (Jar running =
        new Jar(directory, first.arguments("--reload", "ramp.measure=1h", "ramp.max-measure=1h"))) {
      running.await(first::isMeasuring);
      assertThat(first.codes()).doesNotContain("another-run");

      second.run(1, "backends.db.expect-users=5");
      assertThat(second.hasAnUnclearGate()).isTrue();
      assertThat(second.finding("another-run")).contains("run one at a time");
      running.await(() -> first.codes().contains("another-run"));
      assertThat(Cli.run("drop", second.workload()).expect(1).err())
          .contains("another Headroom run is using this data");
      assertThat(Cli.run("load", second.workload(), "--reload").expect(1).err())
          .contains("another Headroom run is using this data");
    }
    // It was killed, and has left nothing in the way.
    assertThat(Cli.run("drop", second.workload()).expect(0).out()).contains("dropped");
  }

  private ShortRun on(TestServer.Address address, String sections) throws IOException {
    ShortRun run = ShortRun.of(directory, address.url(), "5", sections);
    Files.writeString(
        run.workload(),
        Files.readString(run.workload())
            .replace(
                "name: db,",
                "name: db, user: '%s', password: '%s',"
                    .formatted(address.user(), address.password())));
    return run;
  }
}
