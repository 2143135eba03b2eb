package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.headroom.Fuzz;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.expr.Expression;
import dev.headroom.expr.Expressions;
import dev.headroom.expr.Scope;
import dev.headroom.expr.Values;
import dev.headroom.loadgenerator.Workloads;
import dev.headroom.random.Rng;
import dev.headroom.stats.Outcome;
import dev.headroom.text.BadValueException;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Sessions;
import dev.headroom.workload.Submission;
import dev.headroom.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hipparchus.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts and expressions, held against pgbench itself. */
@Timeout(120)
class PgbenchIT {
  private static final Pattern DEBUG = Pattern.compile("debug\\(.*?\\): (?:\\w+ )?(\\S+)");
  private static PrivatePostgres postgres;

  @TempDir Path directory;

  @BeforeAll
  static void start() throws Exception {
    PrivatePostgres.assumeAvailable();
    postgres = new PrivatePostgres();
  }

  @AfterAll
  static void stop() throws IOException {
    if (postgres != null) {
      postgres.close();
    }
  }

  @BeforeEach
  void empty() throws SQLException {
    postgres.execute("drop table if exists seen_1; create table seen_1 (what text)");
  }

  @Test
  void randomExpressionsGiveTheSameValuesAndFailAlike() throws Exception {
    Map<String, String> ours = new LinkedHashMap<>();
    List<String> failing = new ArrayList<>();
    Fuzz.seeds(3_000)
        .mapToObj(SplittableRandom::new)
        .map(
            random ->
                random.nextInt(3) == 0
                    ? Expressions.truth(random, 4)
                    : Expressions.number(random, 4))
        .forEach(
            text -> {
              try {
                ours.put(text, Values.text(Expressions.value(text)));
              } catch (BadValueException e) {
                failing.add(text);
              }
            });

    // pgbench takes long over a long script.
    List<String> all = new ArrayList<>();
    for (List<String> some : Lists.partition(List.copyOf(ours.keySet()), 500)) {
      all.addAll(debug(1, some));
    }
    Iterator<String> theirs = all.iterator();

    ours.forEach(
        (text, value) ->
            assertThat(comparable(value)).as(text).isEqualTo(comparable(theirs.next())));
    assertThat(failing.subList(0, failing.size() / 10))
        .isNotEmpty()
        .allSatisfy(text -> assertThat(debug(1, List.of(text))).isEmpty());
  }

  /**
   * C and Java spell what is not finite differently, and their logarithms differ in the last bit.
   */
  private static String comparable(String value) {
    String plain =
        value
            .toLowerCase(Locale.ROOT)
            .replace("infinity", "inf")
            .replace("-nan", "nan")
            .replaceFirst("^-0$", "0");
    return plain.matches(".*\\d[.e].*") ? "%.12e".formatted(Double.parseDouble(plain)) : plain;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "random(3, 14)",
        "random_exponential(3, 14, 4)",
        "random_gaussian(3, 14, 2.2)",
        "random_zipfian(3, 14, 1.3)"
      })
  void distributionsCannotBeToldApart(String text) throws Exception {
    long[][] counts = new long[2][12];
    Expression draw = Expression.parse(text);
    Scope scope = Expressions.scope(1);
    for (String theirs : debug(30_000, List.of(text))) {
      counts[0][Integer.parseInt(theirs) - 3]++;
      counts[1][(int) draw.whole(scope) - 3]++;
    }

    assertThat(new ChiSquareTest().chiSquareTestDataSetsComparison(counts[0], counts[1]))
        .isGreaterThan(0.001);
  }

  static Stream<Arguments> scripts() {
    return Stream.of(
        Arguments.of(
            "simple",
            """
            /* it's a comment; \\set is not run here */
            \\set n :n + 1
            \\set Half :n / 2.0 \\
              + 1e-7
            SELECT 'x''y' AS quoted, 'a b' AS words, null AS nothing, :n % 2 = 0 AS even \\gset p_
            select 1 as first \\; select g as last from generate_series(1, :n) g \\; select 1 as first where false \\aset
            BEGIN;
            \\if :p_even
              insert into seen_:scale values (':p_words :Half [:p_nothing] ' || to_char(time '12:30', 'HH24:MI') || :last::text);
            \\elif :n = 3
              insert into seen_1 values (':word :client_id ' || ('{"a": 1}'::jsonb ? 'a')::text); -- no end; here
            \\else
              \\sleep :first ms
              insert into seen_1 select permute from (values (:n)) as v(permute)
            \\endif
            \\if :n < 5
              END;
            \\else
              ROLLBACK;
            \\endif
            """),
        Arguments.of(
            "prepared",
            """
            \\set n :n + 1
            \\startpipeline
            begin;
            insert into seen_1 values (:word);
            \\set minus 0 - :n
            \\if :n > 2
              insert into seen_1 values ((10-:minus)::text || ('{"a": 1}'::jsonb ? 'a')::text) -- the last
              ;
            \\endif
            commit;
            \\endpipeline
            """));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void aScriptLeavesTheSameRows(String protocol, String script) throws Exception {
    String rows = "select count(*) * 1e10 + coalesce(sum(abs(hashtext(what))), 0) from seen_1";
    pgbench("-n", "-M", protocol, "-t", "6", "-D", "n=0", "-D", "word=some", "-f", file(script));
    long theirs = postgres.number(rows);
    empty();

    assertThat(run(script.replace("\n", "\r\n"), "params: {n: 0, word: some}", 6))
        .extracting(Reply::failure)
        .containsOnlyNulls();
    assertThat(postgres.number(rows)).isGreaterThan(40_000_000_000L).isEqualTo(theirs);
  }

  @ParameterizedTest
  @CsvSource({
    "tpcb-like, simple, 200, true",
    "tpcb-like, prepared, 200, true",
    "simple-update, simple, 200, false",
    "select-only, simple, 0, false"
  })
  void theBuiltInScriptsKeepTheirBalances(
      String name, String protocol, int history, boolean tellers) throws Exception {
    pgbench("-i", "-q");

    List<Reply> replies =
        run(pgbench("--show-script", name), "params: {scale: 1}, protocol: " + protocol, 200);

    long moved = postgres.number("select coalesce(sum(delta), 0) from pgbench_history");
    assertThat(replies)
        .allMatch(reply -> reply.outcome() == Outcome.COMMITTED && !reply.statements().empty());
    assertThat(postgres.number("select count(*) from pgbench_history")).isEqualTo(history);
    assertThat(postgres.number("select sum(abalance) from pgbench_accounts")).isEqualTo(moved);
    assertThat(
            List.of(
                postgres.number("select sum(tbalance) from pgbench_tellers"),
                postgres.number("select sum(bbalance) from pgbench_branches")))
        .containsOnly(tellers ? moved : 0);
  }

  @ParameterizedTest
  @CsvSource({"'begin;', 50, 0", "'', 0, 2"})
  void aConflictIsRetriedOnlyWhileNothingIsCommitted(String begin, int retries, int rows)
      throws Exception {
    List<Reply> replies =
        run(
            begin
                + "insert into seen_1 values (1); do $$ begin raise serialization_failure; end $$; end;",
            "",
            2);

    assertThat(replies)
        .allMatch(
            reply ->
                reply.outcome() == Outcome.FAILED
                    && reply.retries() == retries
                    && reply.inDoubt() == (rows > 0));
    assertThat(postgres.number("select count(*) from seen_1")).isEqualTo(rows);
  }

  private List<Reply> run(String script, String settings, int times)
      throws IOException, SQLException {
    Plan plan =
        Plans.read(
            "custom: {transactions: [{name: t, pgbench: '%s', %s}]}\nbackends: [{name: db, url: '%s', connections: 1}]"
                .formatted(file(script), settings, postgres.url()),
            Map.of());
    Database database = new Database(plan.backends().get(0));
    Workload workload = Workloads.of(plan.workload(), 1);
    try (DbConnection connection = database.connect();
        Sessions sessions = new Sessions(database, workload.script(database.dialect()), () -> {})) {
      workload.on(database, connection).review();
      Rng random = Rng.of(1, "test", 0);
      return Stream.generate(
              () -> sessions.all().get(0).execute(new Submission(0, 0, 1, random, false)))
          .limit(times)
          .toList();
    }
  }

  /** Their values, up to the first that fails. */
  private List<String> debug(int times, List<String> expressions) throws Exception {
    String script =
        expressions.stream()
            .map(text -> "\\set x debug(" + text + ")\n")
            .collect(Collectors.joining());
    Stream<String> variables = Expressions.VARIABLES.entrySet().stream().map(each -> "-D" + each);
    String output =
        pgbench(
            Stream.concat(
                    variables, Stream.of("-n", "-t" + times, "--random-seed=1", "-f", file(script)))
                .toArray(String[]::new));
    return DEBUG.matcher(output).results().map(found -> found.group(1)).toList();
  }

  private String file(String script) throws IOException {
    return Files.writeString(directory.resolve("script"), script).toString();
  }

  private static String pgbench(String... options) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(postgres.program("pgbench")), Stream.of(options)).toList());
    builder
        .environment()
        .putAll(
            Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                "" + postgres.port(),
                "PGUSER",
                "bench",
                "PGDATABASE",
                "postgres"));
    return new String(
        builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
