package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.remote.KeyFile;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sites that are not as a stock install: each works, or the message gives the remedy. */
@Timeout(300)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "its servers are started with sh")
class SitesIT {
  private static final String PASSWORD = "p;a&s=s w'o\"r#d%$ü";
  private static final String ONE_STEP =
      "ramp={users: [40], warmup: 0s, measure: 3s, max-measure: 3s, resolution: none}";

  private static PrivatePostgres server;
  private static Path certificate;

  @TempDir Path directory;

  /** TLS only, an account that has just one schema, and defaults that end any long work. */
  @BeforeAll
  static void start() throws Exception {
    PrivatePostgres.assumeAvailable();
    server = new PrivatePostgres();
    certificate = server.file("server.pem");
    KeyFile.create(certificate);
    server.give(certificate);
    server.execute(
        """
        create role site login password $p$%s$p$;
        revoke all on schema public from public;
        create table public.warehouse (precious int);
        create schema "Mine" authorization site;
        alter role site set statement_timeout = '200ms';
        alter role site set idle_session_timeout = '1s';
        alter role site set default_transaction_isolation = 'serializable';
        alter role site set datestyle = 'German';
        alter role site set standard_conforming_strings = off;
        create role holder login in role site;
        alter role holder set search_path = "Mine";
        create role pooled login in role site;
        alter role pooled set search_path = "Mine";
        create role reader login in role site;
        alter role reader set default_transaction_read_only = on"""
            .formatted(PASSWORD));
    Files.writeString(
        server.file("data/postgresql.conf"),
        "ssl = on\nssl_cert_file = '%s'\nssl_key_file = '%s'\nssl_ca_file = '%s'\nunix_socket_directories = '%s'\n"
            .formatted(certificate, certificate, server.file("holder.crt"), server.file("data")),
        StandardOpenOption.APPEND);
    Files.writeString(
        server.file("data/pg_hba.conf"),
        "host all bench,pooled,reader 127.0.0.1/32 trust\nhostssl all site 127.0.0.1/32 scram-sha-256\nhostssl all holder 127.0.0.1/32 cert\nlocal all site scram-sha-256\n");
    assertThat(
            new ProcessBuilder(
                    "openssl",
                    "req",
                    "-x509",
                    "-newkey",
                    "rsa:2048",
                    "-nodes",
                    "-subj",
                    "/CN=holder",
                    "-keyout",
                    "holder.key",
                    "-out",
                    "holder.crt")
                .directory(server.file("").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();
    server.control("restart");
  }

  @AfterAll
  static void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void allOfItAtOnceWorksInAnyLocale() throws Exception {
    Path workload = workload("site", server.port(), "currentSchema=%22Mine%22&sslmode=require");
    List<String> abroad =
        List.of(
            "env",
            "LC_ALL=C",
            "TZ=Pacific/Chatham",
            "JAVA_TOOL_OPTIONS=-Duser.language=tr -Duser.country=TR -Duser.extensions=u-ca-buddhist-nu-arab");
    try (Jar run =
        new Jar(
            abroad, directory, "run", workload, "--reload", "--out", "out", "--set", ONE_STEP)) {
      assertThat(run.expectExit(0))
          .contains("IŞIK serves at least 40 users")
          .doesNotContain(PASSWORD);
    }
    assertThat(
            ResultFolder.read(directory.resolve("out")).backends().get(0).steps().get(0).errors())
        .isEmpty();
    assertThat(directory.resolve("out/1-I-IK.hlog"))
        .content(UTF_8)
        .containsPattern("Tag=payment,\\d+\\.000,1\\.000,");
    Cli.run("check", workload).expect(0);
    Cli.run("drop", workload).expect(0);
    assertThat(server.number("select count(*) from public.warehouse")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          site   | sslmode=disable                      | use sslmode=require
          site   | sslmode=verify-ca&sslrootcert=absent | add sslrootcert=FILE
          holder | sslmode=require                      | add sslcert=FILE and sslkey=FILE
          site   | currentSchema=absent                 | create the schema
          site   | currentSchema=information_schema     | may not create tables in the schema information_schema
          reader | currentSchema=%22Mine%22             | default_transaction_read_only = off
          """)
  void planGivesTheRemedy(String user, String options, String remedy) throws IOException {
    assertThat(Cli.run("plan", workload(user, server.port(), options)).expect(1).out())
        .contains(remedy);
  }

  @Test
  void aClientCertificateWorksInPsqlsOwnForm() throws IOException {
    String url =
        "postgres://127.0.0.1:%d/postgres?sslmode=require&sslcert=%s&sslkey=%s"
            .formatted(server.port(), server.file("holder.crt"), server.file("holder.key"));

    Cli.run("plan", workload("holder", 1, ""), "--set", "backends.0.url=" + url).expect(0);
  }

  @Test
  void soDoAUnixSocketAndThePasswordInTheEnvironment() throws Exception {
    Path workload =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
        custom: {transactions: [{name: t, think: 100ms, sql: select 1}]}
        cutoff: {limit: 20s}
        backends: [{name: a, url: 'postgresql:///postgres?host=%s&port=%d', user: site, connections: 2}]
        """
                .formatted(server.file("data"), server.port()));

    try (Jar run =
        new Jar(
            List.of(
                "env",
                "LC_ALL=C.UTF-8",
                "sh",
                "-c",
                "PGPASSWORD=$(cat password) exec \"$@\"",
                "sh"),
            Files.writeString(directory.resolve("password"), PASSWORD).getParent(),
            "run",
            workload,
            "--out",
            "out",
            "--set",
            ONE_STEP)) {
      run.expectExit(0);
    }
    assertThat(saved().cutoff()).isEqualTo("above-range 40 null");
  }

  @Test
  void aPoolerOfTransactionsWorksAndIsReported() throws Exception {
    try (PgBouncer pooler = new PgBouncer(server, "pooled")) {
      Path workload = workload("pooled", pooler.port, "");
      assertThat(
              Cli.run("plan", workload, "--set", "backends.0.isolation=serializable")
                  .expect(1)
                  .out())
          .contains("default_transaction_isolation = 'serializable'");
      Cli.run(
              "run",
              workload,
              "--out",
              directory.resolve("out"),
              "--set",
              ONE_STEP,
              "--set",
              "tpcc.sql=statements")
          .expect(0);
      assertThat(saved().codes()).contains("pooler");
      assertThat(
              ResultFolder.read(directory.resolve("out")).backends().get(0).steps().get(0).errors())
          .isEmpty();
      assertThat(pooler.show("idle_in_transaction_session_timeout"))
          .as("what the pooler's next client finds")
          .isEqualTo("0");
      Cli.run("drop", workload).expect(0);
      assertThat(
              Cli.run("plan", workload("pooled", pooler.port, "currentSchema=x")).expect(1).out())
          .contains("SET search_path");
    }
  }

  private ShortRun saved() {
    return new ShortRun(directory.resolve("w.yaml"), directory.resolve("out"));
  }

  private Path workload(String user, int port, String options) throws IOException {
    return Files.writeString(
        directory.resolve("w.yaml"),
        """
        tpcc: {warehouses: 1, pacing: 0.02}
        cutoff: {limit: 20s}
        backends: [{name: IŞIK, url: 'jdbc:postgresql://127.0.0.1:%d/postgres?%s', user: %s, password: '%s', connections: 4}]
        """
            .formatted(port, options, user, PASSWORD.replace("'", "''")));
  }
}
