package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/** A PostgreSQL and a MariaDB for all the tests of a subclass, which are empty before each. */
@Timeout(300)
abstract class OwnServers {
  /** The start of a workload with a table of two rows, for a test to add its transactions to. */
  static final String TABLE =
      """
      custom:
        setup: |
          create table t (id int primary key, v int not null);
          insert into t values (1, 0), (2, 0);
        transactions:
      """;

  static PrivatePostgres postgres;
  static PrivateMariadb mariadb;

  @TempDir static Path directory;

  @BeforeAll
  static void start() throws Exception {
    PrivatePostgres.assumeAvailable();
    PrivateMariadb.assumeAvailable();
    postgres = new PrivatePostgres();
    mariadb = new PrivateMariadb(directory);
  }

  @BeforeEach
  void empty() throws SQLException {
    postgres.execute("drop schema public cascade; create schema public");
    sql("mariadb", "set foreign_key_checks = 0", "drop database bench", "create database bench");
  }

  @AfterAll
  static void stop() throws IOException {
    if (mariadb != null) {
      mariadb.close();
    }
    if (postgres != null) {
      postgres.close();
    }
  }

  /** {@code server} is "postgres" or "mariadb". */
  static String url(String server) {
    return server.equals("postgres") ? postgres.url() : mariadb.url();
  }

  /** A table whose column {@code seq} counts from 1. */
  static String series(String server, int last) {
    return server.equals("postgres")
        ? "generate_series(1, " + last + ") seq"
        : "json_table(concat('[0', repeat(',0', %d), ']'), '$[*]' columns (seq for ordinality)) series"
            .formatted(last - 1);
  }

  /** SQL for 32 hexadecimal digits that differ in each row of a {@link #series}. */
  static String digest(String server) {
    return server.equals("postgres") ? "md5(concat(seq))" : "left(sha2(seq, 256), 32)";
  }

  /** MySQL, which may stand in for MariaDB, has no sequences and no type for a UUID. */
  static boolean isMysql(String server) {
    return server.equals("mariadb") && PrivateMariadb.IS_MYSQL;
  }

  static ShortRun on(String server, String users, String sections) throws IOException {
    return ShortRun.of(directory, url(server), users, sections);
  }

  /** Saves the ten seconds for which Headroom would watch for other clients. */
  static ShortRun onShared(String server, String users, String sections) throws IOException {
    ShortRun run = on(server, users, sections);
    Files.writeString(
        run.workload(),
        Files.readString(run.workload()).replace("connections: 4", "connections: 4, shared: true"));
    return run;
  }

  /** The first column of what the last statement gives. */
  static List<String> sql(String server, String... statements) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url(server));
        Statement statement = connection.createStatement()) {
      for (String each : statements) {
        rows.clear();
        for (ResultSet result = statement.execute(each) ? statement.getResultSet() : null;
            result != null && result.next(); ) {
          rows.add(result.getString(1));
        }
      }
    }
    return rows;
  }

  /** Runs a test while PostgreSQL has a tablespace {@code small}, on a disk of the given size. */
  static void withSmallTablespace(String size, ThrowingConsumer<Path> test) throws Throwable {
    Path small = Files.createDirectory(postgres.file("small"));
    assumeTrue(
        exitCodeOf("mount", "-t", "tmpfs", "-o", "mode=700,size=" + size, "tmpfs", small.toString())
            == 0,
        "needs the right to mount");
    try {
      postgres.give(small);
      postgres.execute("create tablespace small location '" + small + "'");
      test.accept(small);
    } finally {
      try {
        postgres.execute("drop database if exists small with (force)");
        postgres.execute("drop schema public cascade; create schema public");
        postgres.execute("drop tablespace if exists small");
      } finally {
        assertThat(exitCodeOf("umount", "--lazy", small.toString())).isZero();
      }
    }
  }

  private static int exitCodeOf(String... command) throws Exception {
    return new ProcessBuilder(command).start().waitFor();
  }

  /** By the engine's own tool, with a DROP before each table. With no table, of the database. */
  static Path dumpOf(String server, String... tables) throws Exception {
    Path file = Files.createTempFile(directory, "dump", ".sql");
    List<String> command = client(server, "pg_dump", "mariadb-dump");
    command.addAll(server.equals("postgres") ? List.of("--clean", "--if-exists") : List.of());
    for (String table : tables) {
      command.add(server.equals("postgres") ? "--table=" + table : table);
    }
    assertThat(new ProcessBuilder(command).redirectOutput(file.toFile()).start().waitFor())
        .isZero();
    return file;
  }

  static void restore(String server, Path dump) throws Exception {
    assertThat(
            new ProcessBuilder(client(server, "psql", "mariadb"))
                .redirectInput(dump.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();
  }

  private static List<String> client(String server, String ofPostgres, String ofMariadb) {
    return new ArrayList<>(
        server.equals("postgres")
            ? List.of(
                postgres.program(ofPostgres),
                "-h127.0.0.1",
                "-p" + postgres.port(),
                "-Ubench",
                "-dpostgres")
            : List.of(
                ofMariadb,
                "--no-defaults",
                "-h127.0.0.1",
                "-P" + mariadb.port(),
                "-ubench",
                "bench"));
  }

  /** The schema's objects, each with what would show that it was replaced. */
  static List<String> objects(String server) throws SQLException {
    return sql(
        server,
        server.equals("postgres")
            ? """
        select concat(relname, oid, xmin) from pg_class where relnamespace = 'public'::regnamespace and relname not like 'theirs'
        union select concat(proname, oid, prosrc) from pg_proc where pronamespace = 'public'::regnamespace
        union select concat(typname, oid) from pg_type where typnamespace = 'public'::regnamespace
        union select concat(tgname, oid, xmin) from pg_trigger
        union select definition from pg_views where schemaname = 'public' order by 1"""
            : """
        select concat(table_name, table_type) from information_schema.tables where table_schema = 'bench'
        union select view_definition from information_schema.views where table_schema = 'bench'
        union select concat(routine_name, routine_definition) from information_schema.routines where routine_schema = 'bench'
        union select concat(trigger_name, action_statement) from information_schema.triggers where trigger_schema = 'bench'
        union select concat(event_name, event_definition) from information_schema.events
        union select index_name from information_schema.statistics where table_schema = 'bench' order by 1""");
  }

  static Path withSetup(String server, String setup) throws IOException {
    return withFile(
        server, Files.writeString(Files.createTempFile(directory, "setup", ".sql"), setup));
  }

  static Path withFile(String server, Path setup) throws IOException {
    return onShared(
            server,
            "1",
            "custom: {setup: '%s', transactions: [{name: t, sql: select 1}]}".formatted(setup))
        .workload();
  }
}
