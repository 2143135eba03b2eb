package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A pooler of transactions, with fewer sessions than a test has connections. */
final class PgBouncer implements AutoCloseable {
  private static final String PROGRAM = System.getenv("HEADROOM_TEST_PGBOUNCER");

  final int port;
  private final Process process;

  PgBouncer(PrivatePostgres server, String user) throws Exception {
    assumeTrue(PROGRAM != null, "set HEADROOM_TEST_PGBOUNCER to the program");
    port = PrivatePostgres.freePort();
    Path log = server.file("pgbouncer.log");
    Path settings =
        Files.writeString(
            server.file("pgbouncer.ini"),
            """
            [databases]
            postgres = host=127.0.0.1 port=%d user=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            default_pool_size = 3
            %s
            """
                .formatted(
                    server.port(), user, port, PrivatePostgres.ROOT ? "user = postgres" : ""));
    process =
        new ProcessBuilder(PROGRAM, settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    while (!Files.readString(log).contains("process up")) {
      assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
      Thread.sleep(20);
    }
  }

  String show(String setting) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/postgres");
        ResultSet row = connection.createStatement().executeQuery("show " + setting)) {
      row.next();
      return row.getString(1);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
