package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Diagnosis;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.custom.Origin;
import dev.headroom.config.section.PlanReader;
import dev.headroom.report.StepsCsv;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Samples;
import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What users have stored and scripted with a release must work with every later one. Each release
 * has a folder in src/test/resources/released, which its own jar filled. Never change what is
 * there.
 */
class ReleasedTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final Path FIRST = RELEASED.resolve("1.0");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path directory;

  /** The files of all releases whose path ends so. */
  private static List<Path> released(String glob) throws IOException {
    PathMatcher wanted = RELEASED.getFileSystem().getPathMatcher("glob:**/" + glob);
    try (Stream<Path> all = Files.walk(RELEASED)) {
      List<Path> found = all.filter(wanted::matches).sorted().toList();
      assertThat(found).as(glob).isNotEmpty();
      return found;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.0/run",
        "1.0/missed",
        "1.0/unfinished",
        "1.1/run",
        "1.1/drill",
        "1.1/unfinished",
        "1.2/run",
        "1.2/fixed",
        "1.2/drill",
        "1.2/tune"
      })
  void aResultOpensWhole(String name) throws IOException {
    Path run = RELEASED.resolve(name);
    Samples.save(ResultFolder.read(run), directory.resolve("again"));
    assertKeeps(
        JSON.readTree(run.resolve("result.json").toFile()),
        JSON.readTree(directory.resolve("again/result.json").toFile()),
        "");
  }

  @ParameterizedTest
  @CsvSource({"1.0/killed, 18, 0", "1.1/killed, 2, 8"})
  void aRunThatWasKilledHasTheStepsOfItsChangesToo(String name, int steps, int windows) {
    BackendResult backend = ResultFolder.read(RELEASED.resolve(name)).backends().get(0);
    assertThat(backend.steps()).hasSize(steps);
    assertThat(backend.holdWindows()).hasSize(windows);
  }

  @Test
  void aRunByRateIsJudgedAgainFromItsSeconds() {
    Cli again =
        Cli.run(
                "report",
                RELEASED.resolve("1.1/run"),
                "--set",
                "cutoff.limit=350ms",
                "--out",
                directory.resolve("again"))
            .expect(0);
    assertThat(again.out()).contains("350 ms");
    assertThat(ResultFolder.read(directory.resolve("again")).backends().get(1).cutoff().load())
        .as("just under the capacity of four connections at 41 ms")
        .isBetween(88.0, 98.0);
  }

  @Test
  void aResultOfTheFirstReleaseRenders() throws IOException {
    Path run = FIRST.resolve("run");
    assertThat(ResultFolder.read(run).backends())
        .extracting(backend -> Diagnosis.of(backend).cause())
        .as("the first had a full CPU beside 56% log writes")
        .containsExactly(Bottleneck.Cause.CANNOT_TELL, Bottleneck.Cause.SERVER_CPU);
    assertThat(StepsCsv.render(ResultFolder.read(run)).lines().findFirst().orElseThrow())
        .startsWith(Files.readAllLines(run.resolve("steps.csv")).get(0));

    Cli report =
        Cli.run("report", run, FIRST.resolve("probe"), "--out", directory.resolve("report"))
            .expect(0);
    assertThat(report.out())
        .contains("ssd: 100 to 4,000 users", "commit-log", "ssd, hdd: the data (227 MB) fits");
    assertThat(directory.resolve("report/report.html"))
        .content(UTF_8)
        .contains("Load of ssd", "Each host of")
        .doesNotContain("has no timeline");
    Cli.run("compare", run, run).expect(0);
    assertThat(Cli.run("compare", run, run, "--max-drop", "5%").expect(1).out())
        .containsIgnoringWhitespaces("the bounds allow both answers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0", "1.1"})
  void anUnfinishedRunGoesOnWithItsSteps(String release) throws IOException {
    Path unfinished = RELEASED.resolve(release).resolve("unfinished");
    Files.copy(unfinished.resolve("result.json"), directory.resolve("result.json"));

    Cli.run("run", unfinished.resolve("workload.yaml"), "--resume", directory).expect(0);

    assertThat(ResultFolder.read(directory).backends().get(0).steps())
        .hasSize(2)
        .startsWith(ResultFolder.read(unfinished).backends().get(0).steps().get(0));
  }

  @Test
  void aProbeOfFormatOneOpensWhole() throws IOException {
    ProbeFile.save(ProbeFile.read(FIRST.resolve("probe")), directory);
    assertKeeps(
        JSON.readTree(FIRST.resolve("probe/probe.json").toFile()),
        JSON.readTree(directory.resolve("probe.json").toFile()),
        "");
  }

  @Test
  void anImportedWorkloadKeepsTheFiguresOfItsLog() {
    Plan plan = PlanReader.read(RELEASED.resolve("1.2/imported/shop.yaml"), List.of(), Map.of());
    Statement logged =
        ScriptSplitter.split("select id, total from orders where customer = 7", Syntax.POSTGRESQL)
            .get(0);
    assertThat(((CustomPlan) plan.workload()).origin().statements())
        .containsOnlyKeys(Origin.idOf(logged));
  }

  @Test
  void aNewerFormatIsRefusedWhateverItHolds() throws IOException {
    Files.writeString(
        directory.resolve("result.json"), "{\"format\": 2, \"backends\": \"elsewhere\"}");
    assertThat(Cli.run("report", directory).expect(2).err())
        .contains("has format 2, which only a newer Headroom reads");
    assertThat(directory.resolve("report.html")).doesNotExist();
  }

  static List<Path> workloads() throws IOException {
    return released("workloads/*.yaml");
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void everyKeyOfAWorkloadKeepsItsMeaning(Path workload) throws IOException {
    Plan plan = PlanReader.read(workload, List.of(), Map.of());
    assertThat(plan.settings().entrySet().stream().map(String::valueOf))
        .containsAll(
            Files.readAllLines(Path.of(workload.toString().replace(".yaml", ".settings"))).stream()
                // CHANGELOG.md has the step for this default.
                .map(line -> line.equals("ramp.resolution=2%") ? "ramp.resolution=5%" : line)
                .toList());
  }

  /** The scripts hold each load's own record, and its tables without their rows. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.0/loads/tpcc",
        "1.0/loads/custom",
        "1.1/loads/custom",
        "1.2/loads/tpcc",
        "1.2/loads/custom"
      })
  void aLoadedDatabaseIsKeptHasTheColumnsOfAFreshOneAndIsDropped(String name) throws Exception {
    Path workload = RELEASED.resolve(name + ".yaml");
    String old = "jdbc:h2:mem:released-" + name;
    try (Connection kept = restore(name, old);
        Connection fresh = DriverManager.getConnection(old + "-fresh")) {
      assertThat(Cli.run("load", workload, "--set", "backends.0.url=" + old).expect(0).out())
          .contains("kept");
      Cli.run("load", workload, "--set", "backends.0.url=" + old + "-fresh").expect(0);
      assertThat(columns(kept))
          .isNotEmpty()
          .isEqualTo(
              columns(fresh).stream()
                  .filter(
                      column -> !(name.startsWith("1.0") && column.startsWith("HEADROOM_OBJECTS.")))
                  .toList());

      Cli.run("drop", workload, "--set", "backends.0.url=" + old).expect(0);
      assertThat(columns(kept)).isEmpty();
    }
  }

  @Test
  void anUnfinishedLoadWouldGoOn() throws Exception {
    String url = "jdbc:h2:mem:released-unfinished-load";
    try (Connection kept = restore("1.1/loads/unfinished", url)) {
      List<String> before = columns(kept);
      assertThat(
              Cli.run(
                      "plan",
                      RELEASED.resolve("1.1/loads/unfinished.yaml"),
                      "--set",
                      "backends.0.url=" + url)
                  .expect(0)
                  .out())
          .contains("the load would go on from it");
      assertThat(columns(kept)).isEqualTo(before);
    }
  }

  private static Connection restore(String load, String url) throws IOException, SQLException {
    Connection connection = DriverManager.getConnection(url);
    connection.createStatement().execute(Files.readString(RELEASED.resolve(load + ".sql")));
    return connection;
  }

  private static List<String> columns(Connection connection) throws SQLException {
    List<String> columns = new ArrayList<>();
    try (ResultSet row = connection.getMetaData().getColumns(null, "PUBLIC", null, null)) {
      while (row.next()) {
        columns.add(
            row.getString("TABLE_NAME")
                + "."
                + row.getString("COLUMN_NAME")
                + " "
                + row.getString("TYPE_NAME"));
      }
    }
    return columns;
  }

  @Test
  void everyCommandKeepsItsOptions() throws IOException {
    for (Path file : released("options.txt")) {
      for (String line : Files.readAllLines(file)) {
        List<String> words = List.of(line.split(" ", -1));
        assertThat(
                Cli.commandLine()
                    .getSubcommands()
                    .get(words.get(0))
                    .getCommandSpec()
                    .optionsMap()
                    .keySet())
            .containsAll(words.subList(1, words.size()));
      }
    }
  }

  static List<Arguments> commands() throws IOException {
    List<Arguments> commands = new ArrayList<>();
    for (Path file : released("exit-codes.txt")) {
      Files.readAllLines(file).forEach(line -> commands.add(Arguments.of(file.getParent(), line)));
    }
    return commands;
  }

  /** A line has the code and the arguments. NEW is a path that does not exist yet. */
  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandKeepsItsExitCode(Path release, String line) {
    List<String> words = List.of(line.split(" ", -1));
    Cli.run(
            words.stream()
                .skip(1)
                .map(
                    word ->
                        word.equals("NEW")
                            ? directory.resolve("new")
                            : word.startsWith(".") ? release.resolve(word) : word)
                .toArray())
        .expect(Integer.parseInt(words.get(0)));
  }

  /** Fields may be added. Messages and the verdict on the bottleneck are worked out afresh. */
  private static void assertKeeps(JsonNode old, JsonNode now, String path) {
    if (old.isObject()) {
      old.properties().stream()
          .filter(field -> !path.endsWith("/bottleneck") || field.getKey().equals("users"))
          // The old estimator's working figures, which no one measured.
          .filter(field -> !path.matches(".*/holdWindows/\\d+") || field.getKey().equals("step"))
          .forEach(
              field ->
                  assertKeeps(
                      field.getValue(), now.path(field.getKey()), path + "/" + field.getKey()));
    } else if (old.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(old.size());
      IntStream.range(0, old.size())
          .forEach(index -> assertKeeps(old.get(index), now.get(index), path + "/" + index));
    } else if (path.matches(".*/(message|audit/warnings/\\d+)")) {
      assertThat(now.asText()).as(path).isNotEmpty();
    } else {
      assertThat(now).as(path).isEqualTo(old);
    }
  }
}
