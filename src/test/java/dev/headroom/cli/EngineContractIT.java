package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract that every engine must meet is the command's own. */
@Timeout(600)
class EngineContractIT {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void everyEnginePassesAndKeepsNothing(TestServer server) throws Exception {
    try (DbConnection connection = server.connect()) {
      String out = Cli.run("selftest", workload(server)).expect(0).out().replaceAll(" +", " ");

      assertThat(out)
          .contains(
              "ok The tables hold exactly the rows that were sent",
              "ok They leave the same data as on other engines",
              "ok No order is lost among many users at repeatable-read, as statements",
              "ok A deadlock is recognised")
          .doesNotContain("FAILED", server.address().password());
      if (server != TestServer.H2) {
        assertThat(out)
            .contains(
                "ok The consistency conditions still hold, as procedures",
                "ok Two runs would see each other",
                "ok Telemetry: waits");
      }
      assertThat(server.hasTable(connection, "selftest_stock")).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordIsOneLineWithoutThePassword(TestServer server) throws Exception {
    // An embedded database exists only while it is open.
    try (DbConnection open = server.connect()) {
      open.execute("select 1");

      assertThat(
              Cli.run("selftest", workload(server), "--set", "backends.db.password=wrong-Pw2")
                  .expect(1)
                  .err())
          .contains("; check `user` and `password`")
          .doesNotContain("wrong-Pw2")
          .hasLineCount(1);
    }
  }

  private Path workload(TestServer server) throws IOException {
    return Files.writeString(directory.resolve("w.yaml"), server.workload());
  }
}
