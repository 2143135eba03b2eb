package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.Bottleneck;
import dev.headroom.analysis.Diagnosis;
import dev.headroom.config.PlanReader;
import dev.headroom.config.model.Plan;
import dev.headroom.report.StepsCsv;
import dev.headroom.result.Samples;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What users have stored and scripted with a release must work with every later one. Add to
 * src/test/resources/released with each release, and never change what is there.
 */
class ReleasedTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path directory;

  @Test
  void aResultOfFormatOneOpensWholeAndRenders() throws IOException {
    Path run = RELEASED.resolve("run");
    Samples.save(ResultFolder.read(run), directory.resolve("again"));
    assertKeeps(
        JSON.readTree(run.resolve("result.json").toFile()),
        JSON.readTree(directory.resolve("again/result.json").toFile()),
        "");
    assertThat(ResultFolder.read(run).backends())
        .extracting(backend -> Diagnosis.of(backend).cause())
        .as("the first had a full CPU beside 56% log writes")
        .containsExactly(Bottleneck.Cause.CANNOT_TELL, Bottleneck.Cause.SERVER_CPU);
    assertThat(StepsCsv.render(ResultFolder.read(run)).lines().findFirst().orElseThrow())
        .startsWith(Files.readAllLines(run.resolve("steps.csv")).get(0));

    Cli report =
        Cli.run("report", run, RELEASED.resolve("probe"), "--out", directory.resolve("report"))
            .expect(0);
    assertThat(report.out())
        .contains(
            "ssd: 100 users (between 100 and 4,000)",
            "commit-log",
            "ssd, hdd: the data (227 MB) fits");
    assertThat(directory.resolve("report/report.html"))
        .content(UTF_8)
        .contains("Users on ssd", "Each host of")
        .doesNotContain("has no timeline");
    Cli.run("compare", run, run).expect(0);
    assertThat(Cli.run("compare", run, run, "--max-drop", "5%").expect(1).out())
        .containsIgnoringWhitespaces("the bounds allow both answers");
  }

  @Test
  void anUnfinishedRunGoesOnWithItsSteps() throws IOException {
    Path unfinished = RELEASED.resolve("unfinished");
    Files.copy(unfinished.resolve("result.json"), directory.resolve("result.json"));

    Cli.run("run", unfinished.resolve("workload.yaml"), "--resume", directory).expect(0);

    assertThat(ResultFolder.read(directory).backends().get(0).steps())
        .hasSize(2)
        .startsWith(ResultFolder.read(unfinished).backends().get(0).steps().get(0));
  }

  @Test
  void aProbeOfFormatOneOpensWhole() throws IOException {
    ProbeFile.save(ProbeFile.read(RELEASED.resolve("probe")), directory);
    assertKeeps(
        JSON.readTree(RELEASED.resolve("probe/probe.json").toFile()),
        JSON.readTree(directory.resolve("probe.json").toFile()),
        "");
  }

  @Test
  void aNewerFormatIsRefusedWhateverItHolds() throws IOException {
    Files.writeString(
        directory.resolve("result.json"), "{\"format\": 2, \"backends\": \"elsewhere\"}");
    assertThat(Cli.run("report", directory).expect(2).err())
        .contains("has format 2, which only a newer Headroom reads");
    assertThat(directory.resolve("report.html")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tpcc", "custom"})
  void everyKeyOfAWorkloadKeepsItsMeaning(String name) throws IOException {
    Plan plan =
        PlanReader.read(RELEASED.resolve("workloads/" + name + ".yaml"), List.of(), Map.of());
    assertThat(plan.settings().entrySet().stream().map(String::valueOf))
        .containsAll(Files.readAllLines(RELEASED.resolve("workloads/" + name + ".settings")));
  }

  /** The scripts hold each load's own record, and its tables without their rows. */
  @ParameterizedTest
  @ValueSource(strings = {"tpcc", "custom"})
  void aLoadedDatabaseIsKeptAndHasTheColumnsOfAFreshOne(String name) throws Exception {
    Path workload = RELEASED.resolve("loads/" + name + ".yaml");
    String old = "jdbc:h2:mem:released-" + name;
    try (Connection kept = DriverManager.getConnection(old);
        Connection fresh = DriverManager.getConnection(old + "-fresh")) {
      kept.createStatement().execute(Files.readString(RELEASED.resolve("loads/" + name + ".sql")));
      assertThat(Cli.run("load", workload, "--set", "backends.0.url=" + old).expect(0).out())
          .contains("kept");
      Cli.run("load", workload, "--set", "backends.0.url=" + old + "-fresh").expect(0);
      assertThat(columns(kept)).isNotEmpty().isEqualTo(columns(fresh));
    }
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
    for (String line : Files.readAllLines(RELEASED.resolve("options.txt"))) {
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

  /** Fields may be added, and the verdict on the bottleneck is worked out afresh. */
  private static void assertKeeps(JsonNode old, JsonNode now, String path) {
    if (old.isObject()) {
      old.properties().stream()
          .filter(field -> !path.endsWith("/bottleneck") || field.getKey().equals("users"))
          .forEach(
              field ->
                  assertKeeps(
                      field.getValue(), now.path(field.getKey()), path + "/" + field.getKey()));
    } else if (old.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(old.size());
      IntStream.range(0, old.size())
          .forEach(index -> assertKeeps(old.get(index), now.get(index), path + "/" + index));
    } else {
      assertThat(now).as(path).isEqualTo(old);
    }
  }
}
