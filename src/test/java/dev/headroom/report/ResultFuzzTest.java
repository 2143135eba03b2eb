package dev.headroom.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.Fuzz;
import dev.headroom.analysis.gate.Comparison;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.measure.Simulation;
import dev.headroom.report.text.GateText;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFuzzTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path RELEASED = Path.of("src/test/resources/released/1.0");
  private static final List<String> VALUES =
      List.of(
          "null",
          "0",
          "-1",
          "1",
          "0.5",
          "1e-300",
          "2147483647",
          "9e18",
          "1e308",
          "1e999",
          "true",
          "\"\"",
          "\"NaN\"",
          "\"<b>\\n\"",
          "[]",
          "{}",
          "[null]",
          "\"found\"",
          "\"over\"",
          "\"under\"",
          "\"invalid\"",
          "\"below-range\"");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"run/result.json", "probe/probe.json"})
  void aMangledResultGivesAReportOrAMessage(String name) throws IOException {
    fuzz(RELEASED.resolve(name));
  }

  @Test
  void soDoesAMangledHold() throws IOException {
    Simulation simulation =
        Simulation.of(
            (second, submission) -> SimulatedAgent.Served.after(0.1),
            "backends.a.connections=1",
            "ramp={users: [100, 300], hold: 8s, cycle: 5s}");
    simulation.search();
    fuzz(
        Samples.save(Samples.result(simulation.backend()), directory.resolve("held"))
            .resolve("result.json"));
  }

  private void fuzz(Path source) throws IOException {
    JsonNode sound = JSON.readTree(source.toFile());
    Path file = directory.resolve(source.getFileName());
    Set<Boolean> rendered = new HashSet<>();
    for (long seed : Fuzz.seeds(400).toArray()) {
      SplittableRandom random = new SplittableRandom(seed);
      JsonNode tree = sound.deepCopy();
      String edits =
          mangle(tree, random) + (random.nextBoolean() ? "" : " " + mangle(tree, random));
      Files.writeString(file, tree.toString());
      Throwable thrown = catchThrowable(this::render);
      rendered.add(thrown == null);
      if (thrown != null) {
        assertThat(thrown)
            .as("seed %d: %s", seed, edits)
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining(file.toString());
      }
    }
    assertThat(rendered).containsExactlyInAnyOrder(true, false);
  }

  private void render() {
    List<Document> documents = new ArrayList<>();
    if (ProbeFile.isIn(directory)) {
      documents.add(new ProbeReport(List.of(ProbeFile.read(directory))));
    } else {
      SavedResult saved = ResultFolder.readWithTimelines(directory, "mangled");
      documents.add(Document.of(List.of(saved), List.of(), 1000));
      Comparison comparison = Comparison.of(saved, saved);
      assertThat(
              List.of(
                  new ComparisonReport(comparison).terminal(),
                  GateText.terminal(comparison.gates(Optional.of(0.05), Gate.Proof.USUAL)),
                  StepsCsv.render(saved.result())))
          .noneMatch(String::isEmpty);
    }
    for (Document document : documents) {
      assertThat(List.of(document.terminal(), document.markdown(), document.html()))
          .noneMatch(String::isEmpty);
    }
  }

  /** By the field's name, so that rare fields are hit as often as those that every step has. */
  private static String mangle(JsonNode tree, SplittableRandom random) throws IOException {
    Set<String> names = new TreeSet<>();
    gather(tree, names);
    String name = Fuzz.pick(List.copyOf(names), random);
    String value = Fuzz.pick(VALUES, random);
    List<JsonNode> parents = tree.findParents(name);
    for (JsonNode parent : random.nextBoolean() ? parents : List.of(Fuzz.pick(parents, random))) {
      ((ObjectNode) parent).set(name, JSON.readTree(value));
    }
    return name + "=" + value;
  }

  private static void gather(JsonNode node, Set<String> names) {
    node.fieldNames().forEachRemaining(names::add);
    node.forEach(child -> gather(child, names));
  }
}
