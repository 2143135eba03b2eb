package dev.headroom.cli;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.config.section.PlanReader;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.index.IndexAdvisor;
import dev.headroom.db.index.TrialIndexes;
import dev.headroom.experiment.data.DataManager;
import dev.headroom.queryplan.Fix;
import dev.headroom.sql.Syntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Root causes, plans and {@code tune} on real servers. No test depends on how fast they are. */
class TuneIT extends OwnServers {
  private static final String PARCELS =
      "{name: parcels, params: {m: 'choice(4711)'}, sql: \"select id from parcel p where p.member_id = :m and memo <> 'Dora'\"}";
  private static final String TIMES =
      "warmup: 1s, max-warmup: 1s, measure: 2s, max-measure: 2s, resolution: none";

  private static void createParcels(String server) throws SQLException {
    sql(
        server,
        "create table parcel (id int primary key, member_id int, memo varchar(40))",
        "insert into parcel select seq, mod(seq, 20000), "
            + digest(server)
            + " from "
            + series(server, 100000),
        "create table counter (id int primary key, n int)",
        "insert into counter values (1, 0)",
        server.equals("postgres") ? "analyze" : "analyze table parcel");
  }

  private static Path workload(String server, int rate, String backend, String... types)
      throws IOException {
    return Files.writeString(
        Files.createTempDirectory(directory, "tune").resolve("w.yaml"),
        """
        ramp: {rates: [%s], %s}
        cutoff: {limit: 200ms}
        custom: {transactions: [%s]}
        backends: [{name: copy, url: '%s', shared: true, %s}]
        """
            .formatted(rate, TIMES, String.join(", ", types), url(server), backend));
  }

  private static JsonNode result(Path workload, String folder) throws IOException {
    return new ShortRun(workload, workload.resolveSibling(folder)).backend();
  }

  private static String run(Path workload, String folder) {
    return Cli.run("run", workload, "--out", workload.resolveSibling(folder))
        .out()
        .replaceAll("\\s+", " ");
  }

  private static List<String> indexes(String server) throws SQLException {
    return sql(
        server,
        server.equals("postgres")
            ? "select indexname from pg_indexes where tablename = 'parcel' order by 1"
            : "select distinct index_name from information_schema.statistics where table_name = 'parcel' order by 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aScanIsNamedWithItsIndexAndCompareShowsTheNewPlan(String server) throws Exception {
    createParcels(server);
    Path workload = workload(server, 3000, "connections: 3, timeout: 2s", PARCELS);

    assertThat(run(workload, "before"))
        .contains("a scan of parcel", "CREATE INDEX ix_parcel_member_id ON", "to return 5")
        .doesNotContain("more cores");
    assertThat(workload.resolveSibling("before").resolve("result.json"))
        .content()
        .doesNotContain("Dora");
    assertThat(result(workload, "before").at("/runs/0/plans").toString()).doesNotContain("4711");
    assertThat(result(workload, "before").at("/bottleneck/causes/0/kind").asText())
        .isEqualTo("scan");

    sql(server, "create index by_member on parcel (member_id)");
    assertThat(run(workload, "after")).doesNotContain("a scan");
    assertThat(
            Cli.run("compare", workload.resolveSibling("before"), workload.resolveSibling("after"))
                .out()
                .replaceAll("\\s+", " "))
        .contains("has another plan", "by_member");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aHotRowIsNamedWithItsTableAndItsHolderAndPlansChangeNoRow(String server) throws Exception {
    createParcels(server);
    Path workload =
        workload(
            server,
            25,
            "connections: 5",
            "{name: pay, sql: ['select 1', {name: count, sql: 'update counter set n = n + 1 where id = 1'}, 'select 2', {pause: 100ms}]}");
    // The server is sampled twice a second, and more seldom on a busy machine.
    Files.writeString(workload, Files.readString(workload).replace("measure: 2s", "measure: 8s"));

    assertThat(run(workload, "out"))
        .contains("locks on counter", "is held by count in pay", "whose transaction is idle");
    long committed =
        Files.readAllLines(workload.resolveSibling("out").resolve("intervals.csv")).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .mapToLong(cells -> Long.parseLong(cells[8]))
            .sum();
    assertThat(result(workload, "out").at("/runs/0/plans").findValuesAsText("name"))
        .contains("count");
    assertThat(Long.parseLong(sql(server, "select n from counter").get(0))).isEqualTo(committed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "postgres | work_mem: 64kB | work_mem",
        "mariadb | sort_buffer_size: 32768 | sort_buffer_size"
      })
  void aSortThatSpillsIsNamedWithItsSetting(String server, String session, String setting)
      throws Exception {
    createParcels(server);
    Path workload =
        workload(
            server,
            200,
            "connections: 2, timeout: 3s, session: {" + session + "}",
            "{name: middle, sql: 'select id from parcel order by concat(memo, id) limit 1 offset 90000'}");

    assertThat(run(workload, "out"))
        .contains("a sort that spills", "session: {" + setting)
        .doesNotContain("a scan of");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from item where kind = 1 and code = 'x'                   | item  | (code)
          select * from item where kind = 1 order by made desc limit 5       | item  | (kind, made)
          select * from item where lower(code) = lower('x')                  | item  | (lower(code))
          select * from item where code like 'x%'                            | item  | (code text_pattern_ops)
          select * from item where code = 'x' or made > 5                    | item  | (code) (made)
          select * from box b join item i on i.box_id = b.id where b.id = 1  | item  | (box_id)
          delete from box where id = 1                                       | item  | (box_id)
          select * from item where id + 0 = 1 order by id                    | item  |
          """)
  void indexesFollowTheStatement(String sql, String table, String wanted) throws Exception {
    sql(
        "postgres",
        "create table box (id int primary key)",
        "create table item (id int primary key, box_id int references box, kind int, code text, made int)",
        "insert into item select g, null, g % 2, md5(g::text), g from generate_series(1, 1000) g");
    Database database =
        new Database(
            PlanReader.read(workload("postgres", 1, "connections: 1", PARCELS), List.of(), Map.of())
                .backends()
                .get(0));

    try (DbConnection connection = database.connect()) {
      assertThat(
              new IndexAdvisor(database, connection)
                      .propose(
                          dev.headroom.sql.Statement.whole(sql, Syntax.POSTGRESQL), table, true)
                      .stream()
                      .map(
                          index -> "(" + String.join(", ", index.columns()).replace("\"", "") + ")")
                      .collect(joining(" ")))
          .isEqualTo(nullToEmpty(wanted));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void dropRemovesWhatAKilledTuneLeftAndNoIndexThatOnlyHasSuchAName(String server)
      throws Exception {
    createParcels(server);
    sql(server, "create index headroom_tune_mine on parcel (memo)");
    List<String> before = indexes(server);
    Path workload = workload(server, 1, "connections: 1", PARCELS);
    Database database =
        new Database(PlanReader.read(workload, List.of(), Map.of()).backends().get(0));

    for (String command : List.of("drop", "run")) {
      try (DbConnection connection = database.connect()) {
        new TrialIndexes(database, connection)
            .set(List.of(new Fix.Index("parcel", List.of("member_id"))));
      }
      assertThat(indexes(server)).hasSize(3);
      Cli done =
          command.equals("drop")
              ? Cli.run(command, workload)
              : Cli.run(command, workload, "--out", workload.resolveSibling("out"));
      assertThat(done.err()).contains("dropped what an earlier tune had left");
      assertThat(indexes(server)).isEqualTo(before);
    }
  }

  @Test
  void anAccountThatCannotSeeTheStorageStillDropsItsSetupAfterIndexesWereTried() throws Exception {
    sql("mariadb", "create user plain", "grant all on bench.* to plain");
    Path workload =
        Files.writeString(
            directory.resolve("plain.yaml"),
            TABLE
                + "    - {name: one, sql: select 1}\nbackends: [{name: db, url: '%s'}]"
                    .formatted(url("mariadb").replace("user=bench", "user=plain")));
    Cli.run("load", workload).expect(0);
    Database database =
        new Database(PlanReader.read(workload, List.of(), Map.of()).backends().get(0));

    try (DbConnection connection = database.connect()) {
      assertThat(connection.pairs("select 1, user()").get("1")).startsWith("plain");
      DataManager.setIndexes(
          new TrialIndexes(database, connection), List.of(new Fix.Index("t", List.of("v"))));
    }

    Cli.run("drop", workload).expect(0);
    assertThat(sql("mariadb", "show tables")).isEmpty();
  }

  @Test
  void anIndexThatWouldReplaceThatOfAForeignKeyIsNotCreated() throws Exception {
    createParcels("mariadb");
    sql(
        "mariadb",
        "create table label (id int primary key, parcel_id int, made int, foreign key (parcel_id) references parcel (id))");
    List<String> before =
        sql(
            "mariadb",
            "select index_name from information_schema.statistics where table_name = 'label'");
    Database database =
        new Database(
            PlanReader.read(workload("mariadb", 1, "connections: 1", PARCELS), List.of(), Map.of())
                .backends()
                .get(0));

    try (DbConnection connection = database.connect()) {
      assertThatThrownBy(
              () ->
                  new TrialIndexes(database, connection)
                      .set(List.of(new Fix.Index("label", List.of("parcel_id", "made")))))
          .hasMessageContaining("index of a foreign key");
    }
    assertThat(
            sql(
                "mariadb",
                "select index_name from information_schema.statistics where table_name = 'label'"))
        .isEqualTo(before);
  }

  @Test
  void tuneProvesAnIndexAndLeavesTheDatabaseAsItWas() throws Exception {
    createParcels("postgres");
    List<String> before = indexes("postgres");
    Path workload = workload("postgres", 1, "connections: 2, expect-rate: 5", PARCELS);
    Path out = workload.resolveSibling("out");

    // The budget has room for no second candidate.
    Cli tuned =
        Cli.run(
                "tune",
                workload,
                "--out",
                out,
                "--set",
                "ramp.measure=1s",
                "--set",
                "ramp.warmup=0s",
                "--set",
                "current-rate=5",
                "--set",
                "ramp.budget=30s")
            .expect(0);

    assertThat(tuned.err()).contains("may try CREATE INDEX");
    assertThat(tuned.out())
        .contains(
            "With this index, copy serves",
            "    CREATE INDEX ix_parcel_member_id ON \"parcel\" (member_id);");
    assertThat(indexes("postgres")).isEqualTo(before);
    JsonNode backend = result(workload, "out");
    assertThat(backend.at("/trials/0/change").asText()).startsWith("CREATE INDEX");
    assertThat(backend.at("/tuned/gain/low").asDouble()).isGreaterThan(1);
    assertThat(Cli.run("report", out).expect(0).out()).contains("With this index");
    assertThat(out.resolve("report.html")).content().contains("<pre>CREATE INDEX");
    assertThat(Cli.run("compare", out, out).expect(2).err()).contains("has no cutoff");
    assertThat(Cli.run("run", workload, "--resume", out).expect(2).err()).contains("tune --resume");
  }
}
