package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A MariaDB server of a test's own, with a binary log, whose settings it may change. It is MySQL if
 * the program is.
 */
final class PrivateMariadb implements AutoCloseable {
  private static final String PROGRAM = System.getenv("HEADROOM_TEST_MARIADBD");

  static final boolean IS_MYSQL = PROGRAM != null && Path.of(PROGRAM).endsWith("mysqld");

  private final int port = PrivatePostgres.freePort();
  private final Process process;

  static void assumeAvailable() {
    assumeTrue(PROGRAM != null, "set HEADROOM_TEST_MARIADBD to the server's program");
  }

  /** For a test of what MySQL lacks. */
  static void assumeNotMysql(String feature) {
    assumeTrue(!IS_MYSQL, "MySQL has no " + feature);
  }

  PrivateMariadb(Path home, String... more) throws Exception {
    Path log = home.resolve("log");
    Process install =
        IS_MYSQL
            ? start(home, PROGRAM, "--initialize-insecure")
            : start(home, "mariadb-install-db", "--skip-test-db");
    assertThat(install.waitFor()).as(Files.readString(log)).isZero();
    Path first =
        Files.writeString(
            home.resolve("first.sql"),
            "create database bench;\ncreate user bench;\ngrant all on *.* to bench with grant option;\n");
    process =
        start(
            home,
            PROGRAM,
            ArrayUtils.addAll(
                more,
                "--socket=" + home.resolve("socket"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--init-file=" + first,
                "--loose-mysqlx=off",
                // Or MySQL refuses a transaction that also writes to a MyISAM table.
                "--loose-gtid-mode=off",
                "--loose-enforce-gtid-consistency=off",
                "--log-bin=binlog",
                "--character-set-server=utf8mb4",
                "--log-bin-trust-function-creators"));
    while (!Files.readString(log).contains("ready for connections")) {
      assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
      Thread.sleep(50);
    }
  }

  private static Process start(Path home, String program, String... options) throws IOException {
    Stream<String> common =
        Stream.of(
            program,
            "--no-defaults",
            "--user=" + System.getProperty("user.name"),
            // A server that starts deletes all temporary tables in its folder, also another
            // server's.
            "--tmpdir=" + Files.createDirectories(home.resolve("tmp")),
            "--datadir=" + home.resolve("data"));
    return new ProcessBuilder(Stream.concat(common, Stream.of(options)).toList())
        .redirectErrorStream(true)
        .redirectOutput(home.resolve("log").toFile())
        .start();
  }

  String url() {
    return "jdbc:mariadb://127.0.0.1:" + port + "/bench?user=bench";
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  int port() {
    return port;
  }
}
