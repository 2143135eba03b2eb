package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Plants marked secrets wherever input comes from, runs every command, and looks for the marks in
 * all that was printed or written. The importer's own test plants them in every place of a log.
 */
class LeaksIT extends OwnServers {
  private static final long SEED = Long.getLong("fuzz.seed", 1);

  private final Random random = new Random(SEED);
  private final Map<String, String> planted = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final StringBuilder printed = new StringBuilder();

  @TempDir Path input;
  @TempDir Path output;

  @BeforeEach
  void variables() {
    Stream.of("PASSWORD", "PARAM", "SESSION", "COMMAND", "OPTION", "EVENT")
        .forEach(name -> environment.put(name, secret("the variable " + name)));
  }

  /** Plain letters, so that nothing but its place can tell that it is private. */
  private String secret(String place) {
    String mark = random.ints(12, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
    planted.put(mark, place);
    return mark;
  }

  private String secretNumber(String place) {
    String mark = Long.toString(random.nextLong(10_000_000_000L, 100_000_000_000L));
    planted.put(mark, place);
    return mark;
  }

  private Cli run(Object... args) {
    Cli cli =
        Cli.runWith(environment, Stream.concat(Stream.of(args), Stream.of("--debug")).toArray());
    printed.append(cli.out()).append(cli.err());
    return cli;
  }

  private void assertNothingLeaked() throws IOException {
    Map<String, String> texts = new HashMap<>(Map.of("the terminal", printed.toString()));
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.toList()) {
        texts.put(
            file.toString(),
            file + (Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : ""));
      }
    }
    List<String> leaks = new ArrayList<>();
    texts.forEach(
        (where, text) ->
            text.toLowerCase(Locale.ROOT)
                .lines()
                .forEach(
                    line ->
                        planted.entrySet().stream()
                            .filter(secret -> line.contains(secret.getKey()))
                            .forEach(
                                secret ->
                                    leaks.add(
                                        secret.getValue() + " is in " + where + ": " + line))));
    assertThat(leaks).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void rowsErrorsAndTheEnvironment(String server) throws Exception {
    boolean postgres = server.equals("postgres");
    sql(
        server,
        "create table people (id int primary key, name varchar(80) unique, card bigint unique, n int)",
        IntStream.rangeClosed(1, 60)
            .mapToObj(
                id ->
                    "(%d, '%s', %s, 0)"
                        .formatted(
                            id,
                            List.of("%s", "%s@private.example", "O''%s", "a \"%s\" (b)")
                                .get(id % 4)
                                .formatted(secret("a row")),
                            secretNumber("a row's number")))
            .collect(joining(", ", "insert into people values ", "")),
        postgres
            ? "create procedure refuse(who text) language plpgsql as $$ begin raise exception 'no credit for %', who using errcode = '23514'; end $$"
            : "create procedure refuse(who text) begin declare t text default concat('no credit for ', who); signal sqlstate '45000' set message_text = t; end",
        postgres ? "drop role if exists app" : "drop user if exists app",
        (postgres
                ? "create role app superuser login password '%s'"
                : "create user app identified by '%s'")
            .formatted(environment.get("PASSWORD")),
        postgres ? "select 1" : "grant all on *.* to app");
    Files.writeString(input.resolve("names.csv"), "name\n" + secret("a CSV file") + "\n");
    Path workload =
        Files.writeString(
            input.resolve("w.yaml"),
            """
            ramp: {rates: [40], warmup: 0s, measure: 3s, max-measure: 3s, resolution: none}
            cutoff: {limit: 20s, max-errors: 100%%}
            drill: {rate: 20, duration: 10s, events: [{name: e, at: 5s, run: 'echo ${EVENT}'}]}
            custom:
              save-sql: true
              checks: [{name: nobody, sql: select * from people}]
              transactions:
                - {name: key, weight: 10, params: {k: 'choice(${PARAM})', j: 'choice(1)'}, sql: 'select count(*) from people where name in (:k, :j)'}
                - {name: name, params: {id: 'uniform(1, 90)', name: query(select name from people)}, sql: 'update people set name = :name where id = :id'}
                - {name: card, params: {id: 'uniform(1, 90)', card: query(select card from people)}, sql: 'update people set card = :card where id = :id'}
                - {name: cast, params: {v: query(select name from people)}, sql: 'update people set n = :v where id = 1'}
                - {name: csv, params: {v: 'csv(names.csv, name)'}, sql: 'update people set n = %s where id = 2'}
                - {name: raise, params: {v: query(select name from people)}, sql: 'call refuse(:v)'}
            backends:
              - name: db
                url: '%s&%s${OPTION}'
                password: ${PASSWORD}
                connections: 2
                shared: true
                session: {%s: '${SESSION}'}
                before: echo $COMMAND ${PASSWORD}
            """
                .formatted(
                    postgres ? "cast(cast(:v as text) as int)" : ":v",
                    url(server).replace("user=bench", "user=app"),
                    postgres ? "options=-c%20app.key%3D" : "connectionAttributes=key:",
                    postgres
                        ? "app.tenant"
                        : isMysql(server)
                            ? "session_track_system_variables"
                            : "default_master_connection"));
    String[] set = {"--set", "custom.transactions.key.params.j=choice(" + secret("--set") + ")"};
    Path first = output.resolve("runs/first");

    run("plan", workload, set[0], set[1]).expect(0);
    run("load", workload).expect(0);
    run("run", workload, set[0], set[1], "--out", first, "--junit", output.resolve("run.xml"));
    run("run", workload, "--resume", first).expect(2);
    run("drill", workload, set[0], set[1], "--out", output.resolve("drill"));
    run("rehearse", workload, "--rate", "10", "--time", "1s");
    assertThat(run("check", workload).expect(1).out()).contains("{id=1, name=***, card=***, n=0}");
    assertThat(Cli.runWith(environment, "check", workload, "--keep-values").out())
        .contains("@private.example");
    run("report", first, output.resolve("runs/first"), "--out", output.resolve("report")).expect(0);
    run("compare", first, first, "--max-drop", "5%", "--junit", output.resolve("compare.xml"));
    run("trend", output.resolve("runs"), "--out", output.resolve("trend"));
    run(
            "load",
            workload,
            "--set",
            "custom.setup=['create table copy (name int)', 'insert into copy select cast(name as char(80))"
                + (postgres ? "::int" : "")
                + " from people']")
        .expect(1);
    run(
            "run",
            workload,
            "--set",
            "backends.db.session={" + (postgres ? "work_mem" : "sql_mode") + ": '${SESSION}'}",
            "--out",
            output.resolve("refused"))
        .expect(1);
    run(
            "plan",
            workload,
            "--set",
            "backends.db.isolation=${SESSION}",
            "--set",
            "custom.transactions.key.params.k=uniform(${PARAM})")
        .expect(2);
    if (postgres) {
      for (String use : List.of("to_tsquery(:v || ' x')", "cast(cast(:v as text) as regclass)")) {
        run(
                "run",
                workload,
                "--set",
                "custom.transactions=[{name: t, params: {v: query(select name from people where id = 4)}, sql: \"select "
                    + use
                    + "\"}]",
                "--out",
                output.resolve("syntax" + use.length()))
            .expect(1);
      }
    }
    run("drop", workload).expect(0);

    assertNothingLeaked();
    List<String> errors = new ArrayList<>();
    new ObjectMapper()
        .readTree(first.resolve("result.json").toFile())
        .at("/backends/0/steps/0/errors")
        .fieldNames()
        .forEachRemaining(errors::add);
    assertThat(errors)
        .hasSizeBetween(4, 6)
        .anyMatch(error -> error.contains("no credit for ***"))
        .anyMatch(
            error ->
                error.matches(
                    postgres
                        ? ".*\"people_name_key\".*"
                        : ".*'\\*{3}' for key '(people\\.)?name'"));
  }

  @Test
  void urlsAndTheirSettings() throws Exception {
    String url = "postgres://bench:%s@127.0.0.1:%d/postgres";
    Path out = output.resolve("quick");

    run(
            "run",
            url.formatted(secret("a URL"), postgres.port())
                + "?options=-c%20app.key%3D"
                + secret("a URL's option"),
            "--quick",
            "--out",
            out,
            "--set",
            "tpcc.warehouses=1",
            "--set",
            "ramp.to=50",
            "--set",
            "backends.db.session={app.token: " + secret("--set of a session") + "}",
            "--set",
            "backends.0.after=true " + secret("--set of a command"),
            "--set",
            "backends.db.replicas=" + url.formatted(secret("a replica's URL"), postgres.port()))
        .expect(0);
    run("selftest", url.formatted(secret("a URL that is refused"), postgres.port()) + "_absent")
        .expect(1);
    run(
            "drop",
            "host=127.0.0.1 port=%d dbname=postgres user=bench password='%s x'"
                .formatted(postgres.port(), secret("keywords")))
        .expect(0);

    assertNothingLeaked();
    assertThat(out.resolve("workload.yaml"))
        .content()
        .contains("options=${BENCH_OPTIONS}", "password: ${BENCH_PASSWORD}", "--set ramp.to=50");
  }

  @Test
  void aLog() throws Exception {
    List<String> statements =
        List.of(
            "select id from people where lower(name) = '%s'".formatted(secret("a log")),
            "select login('%s', %s)".formatted(secret("a log"), secretNumber("a log")));
    Path log =
        Files.writeString(
            input.resolve("postgresql.log"),
            IntStream.range(0, 60)
                .mapToObj(
                    second ->
                        "2026-03-04 10:00:%02d.000 UTC [7] LOG:  statement: %s\n"
                            .formatted(second, statements.get(second % 2)))
                .collect(joining()));

    run("import", log, "--out", output.resolve("imported.yaml")).expect(0);

    assertNothingLeaked();
  }

  @Test
  void anArgumentInTheWrongPlaceOfAnyCommand() throws Exception {
    String server = "127.0.0.1:" + postgres.port();
    List<String> forms =
        Stream.of(
                "postgres://bench:%s@" + server + "/absent",
                "oracle+cx://bench:%s@" + server + "/absent",
                "bench:%s@tcp(" + server + ")/absent",
                "Server=127.0.0.1;Database=absent;User Id=bench;Password=%s;",
                "DATABASE_URL=mysql://bench:%s@" + server + "/absent",
                "psql 'postgresql://bench:%s@" + server + "/absent'",
                "--password=%s",
                "-p%s")
            .map(form -> form.formatted(secret(form)))
            .toList();
    Path absent = input.resolve("absent/file");
    forms.forEach(this::run);
    Cli.commandLine()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              run(name, absent, absent, "--password", secret("the value of an unknown option"));
              run(name, absent, "--set", "backends.0.password", secret("an argument too many"));
              for (String form : forms) {
                run(name, form);
                for (OptionSpec option : command.getCommandSpec().options()) {
                  if (option.arity().max() > 0 && random.nextBoolean()) {
                    run(name, absent, option.longestName(), form);
                  } else if (!option.inherited()) {
                    run(name, absent, option.longestName() + "=" + form);
                  }
                }
              }
            });

    assertNothingLeaked();
  }
}
