package dev.headroom.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.Relay;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.jvm.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headroom connects where the engine's own client would, and is refused where that would be. */
@Timeout(120)
class TlsIT {
  @TempDir static Path home;

  private static PrivatePostgres postgres;
  private static PrivateMariadb withTls;
  private static PrivateMariadb withoutTls;

  @BeforeAll
  static void start() throws Exception {
    PrivatePostgres.assumeAvailable();
    PrivateMariadb.assumeAvailable();
    postgres = new PrivatePostgres();
    for (String name : new String[] {"right", "wrong"}) {
      assertThat(
              new ProcessBuilder(
                      "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout %1$s.key -out %1$s.crt"
                          .formatted(name)
                          .split(" ", -1))
                  .directory(postgres.file("").toFile())
                  .redirectError(ProcessBuilder.Redirect.DISCARD)
                  .start()
                  .waitFor())
          .isZero();
    }
    Path key = postgres.file("right.key");
    Path certificate = postgres.file("right.crt");
    postgres.give(key);
    Files.writeString(
        postgres.file("data/postgresql.conf"),
        "ssl = on\nssl_cert_file = '%s'\nssl_key_file = '%s'\n".formatted(certificate, key),
        APPEND);
    postgres.control("restart");
    postgres.execute("create schema app");
    withTls =
        new PrivateMariadb(
            Files.createDirectory(home.resolve("tls")),
            "--ssl-cert=" + certificate,
            "--ssl-key=" + key);
    withTls.execute("alter user bench require ssl");
    withoutTls =
        new PrivateMariadb(
            Files.createDirectory(home.resolve("plain")),
            PrivateMariadb.IS_MYSQL ? "--tls-version=" : "--skip-ssl");
    Files.writeString(
        home.resolve(".pg_service.conf"),
        "[copy]\nhost=127.0.0.1\nport=%d\ndbname=postgres\nuser=bench\n"
            .formatted(postgres.port()));
  }

  @AfterAll
  static void stop() throws IOException {
    Stream.of(withTls, withoutTls).filter(server -> server != null).forEach(PrivateMariadb::close);
    if (postgres != null) {
      postgres.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      postgres://bench@localhost:PG/postgres?sslmode=require&sslrootcert=RIGHT |            | 0 | PostgreSQL
      postgres://bench@localhost:PG/postgres?sslmode=require&sslrootcert=WRONG |            | 1 | sslrootcert
      postgres://bench@localhost:PG,localhost:PG/postgres | PGSSLMODE=verify-full PGSSLROOTCERT=RIGHT | 0 | PostgreSQL
      postgres://bench@localhost:PG,localhost:PG/postgres | PGSSLMODE=verify-full PGSSLROOTCERT=WRONG | 1 | sslrootcert
      jdbc:postgresql://127.0.0.1:PG/postgres?user=bench  | PGSSLMODE=verify-full PGSSLROOTCERT=RIGHT | 1 | host name
      postgres://bench@localhost:PG/postgres?sslmode=verify-full&sslrootcert=system |       | 1 | certification path
      postgres://bench@localhost:PG/postgres                  | PGCHANNELBINDING=require    | 1 | binding
      postgres://bench@localhost:PG/postgres?target_session_attrs=standby |                 | 1 | targetServerType
      postgres://bench@localhost:PG,localhost:PG/postgres?target_session_attrs=read-write | | 0 | PostgreSQL
      postgres://                                             | PGSERVICE=copy PGPORT=1     | 0 | PostgreSQL
      postgresql+asyncpg://bench:pw@localhost:PG/postgres?schema=app&ssl=true&keepalives=1 | | 0 | currentSchema=app
      mysql://bench@localhost:TLS/bench                       |                             | 0 | MariaDB
      jdbc:mysql://localhost:TLS/bench?user=bench&sslMode=PREFERRED |                       | 0 | MariaDB
      mysql://bench@localhost:TLS/bench?ssl-mode=DISABLED     |                             | 1 | TLS
      mysql://bench@localhost:TLS/bench?ssl-ca=RIGHT          |                             | 0 | MariaDB
      mysql://bench@localhost:TLS/bench?ssl-ca=WRONG          |                             | 1 | serverSslCert
      mysql://bench@localhost:TLS/bench?sslaccept=strict      |                             | 1 | serverSslCert
      mysql://bench@localhost:PLAIN/bench                     |                             | 0 | MariaDB
      mysql://bench@localhost:PLAIN/bench?ssl-ca=RIGHT        |                             | 1 | turn on TLS
      mysql://bench@/bench?socket=SOCKET                      |                             | 0 | MariaDB
      """)
  void plan(String url, String variables, int exit, String said) {
    Map<String, String> environment =
        Stream.of(filled(variables == null ? "" : variables).split(" ", -1))
            .filter(each -> !each.isEmpty())
            .collect(toMap(each -> each.split("=", 2)[0], each -> each.split("=", 2)[1]));
    environment.put("HOME", home.toString());

    Cli plan = Cli.runWith(environment, "plan", filled(url)).expect(exit);

    assertThat(plan.out() + plan.err())
        .contains(PrivateMariadb.IS_MYSQL ? said.replace("MariaDB", "MySQL") : said);
  }

  private static String filled(String text) {
    return text.replace(":PG", ":" + postgres.port())
        .replace(":TLS", ":" + withTls.port())
        .replace(":PLAIN", ":" + withoutTls.port())
        .replace("SOCKET", home.resolve("plain/socket").toString())
        .replace("RIGHT", postgres.file("right.crt").toString())
        .replace("WRONG", postgres.file("wrong.crt").toString());
  }

  @Test
  void aDroppedConnectionEndsAWriteThatAFrozenServerBlocks() throws Exception {
    try (Relay relay = new Relay(postgres.port())) {
      String url =
          "jdbc:postgresql://127.0.0.1:%d/postgres?user=bench&sslmode=require"
              .formatted(relay.port());
      DbConnection connection =
          new Database(Plans.with("backends.a.url=" + url).backends().get(0)).connect();
      relay.cut();
      String large = "select '" + "x".repeat(30_000_000) + "'";
      FutureTask<Optional<SQLException>> write =
          new FutureTask<>(() -> connection.attempt(() -> connection.execute(large)));
      Thread writer = Threads.start("write", write);
      while (!write.isDone()
          && Stream.of(writer.getStackTrace())
              .noneMatch(frame -> frame.getMethodName().equals("deliver"))) {
        Thread.sleep(10);
      }

      Threads.start("drop", connection::drop);

      assertThatThrownBy(() -> write.get(1, TimeUnit.MINUTES))
          .hasCauseInstanceOf(SQLException.class);
    }
  }

  @Test
  void aCancelKeepsTheNameThatTheCertificateIsCheckedAgainst() throws Exception {
    String url =
        filled(
            "jdbc:mariadb://localhost:TLS/bench?user=bench&sslMode=verify-full&serverSslCert=RIGHT");
    try (DbConnection connection =
        new Database(Plans.with("backends.a.url=" + url).backends().get(0)).connect()) {
      assertThatCode(
              connection.jdbc().unwrap(org.mariadb.jdbc.Connection.class)::cancelCurrentQuery)
          .doesNotThrowAnyException();
    }
  }
}
