package dev.headroom.analysis.finding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Primitives;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.headroom.ManualTable;
import dev.headroom.analysis.Judged;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Diagnosis;
import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Finding;
import dev.headroom.result.Ledger;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.RunFinding;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.store.ResultFolder;
import dev.headroom.text.Figures;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
  @TempDir Path directory;

  @Test
  void aHeldRunIsSavedWithItsFindingsAndOpensWhole() throws IOException {
    Simulation simulation =
        Simulation.of(
            (second, submission) -> Served.after(second < 1_500 ? 0.1 : 0.2),
            "backends.a.connections=4",
            "ramp.hold=1h");
    simulation.search();
    Result result = Samples.result(simulation.backend());
    JsonNode backend = saved(result);

    assertThat(ResultFolder.read(directory))
        .usingRecursiveComparison()
        .withEqualsForType(
            (read, made) ->
                read.verdict() == made.verdict()
                    && read.overBy() == made.overBy()
                    && read.why().equals(made.why()),
            Ruling.class)
        .isEqualTo(result);
    assertThat(backend.at("/findings/0").toString())
        .matches(
            "\\{\"code\":\"faded\",\"severity\":\"grave\",\"message\":\"about 8\\d\\d users for the first 2\\dm, 4\\d\\d users sustained.*\"initial\":\\{\"users\":8.*");
    assertThat(backend.at("/cutoff/notes/0")).isEqualTo(backend.at("/findings/0/message"));
    assertThat(backend.get("findings").findValuesAsText("code"))
        .contains("held")
        .doesNotContain("not-held", "passed-above");
    assertThat(backend.at("/holds/0/tps").asDouble())
        .as("without the burst")
        .isCloseTo(20, within(0.5));
    assertThat(backend.at("/bottleneck/users")).isEqualTo(backend.at("/holds/0/users"));
  }

  @Test
  void aFindingOfOneRepeatOrSomeStepsKeepsItsCodeAndFigures() throws IOException {
    BackendResult once =
        Samples.backend(
            "a",
            Samples.cutoff("1000"),
            Samples.step(990, 700).slowdown(1),
            Samples.step(1010, 1400).slowdown(1));
    Run first = once.run(1);
    Run second =
        Samples.run(2, first.cutoff(), first.setup(), new Ledger("new-order", 9, 0, 7, 2, 0));
    JsonNode findings =
        saved(
                Samples.result(
                    new BackendResult(
                        "a",
                        once.given(),
                        once.cutoff(),
                        once.steps(),
                        List.of(),
                        List.of(first, second))))
            .get("findings");

    assertThat(findings.get(0).toString())
        .startsWith(
            "{\"code\":\"lost-commits\",\"severity\":\"grave\",\"message\":\"in repeat 2, LOST")
        .contains("\"repeat\":2", "\"lost\":2");
    assertThat(findings.get(findings.size() - 1).toString())
        .contains("\"code\":\"pool-held-back\"", "\"loads\":[{\"users\":990},{\"users\":1010}]");
  }

  @Test
  void aFindingOfALaterReleaseKeepsItsMessage() throws IOException {
    Cutoff cutoff =
        Samples.cutoff("1000")
            .restingOn(
                new Cutoff.Bracket(990.0, 1010.0), null, List.of(new CutoffFinding.OutOfBudget()));
    Path file =
        Samples.save(Samples.result(Samples.backend("a", cutoff)), directory)
            .resolve("result.json");
    Files.writeString(file, Files.readString(file).replace("out-of-budget", "newer"));

    assertThat(Judged.findings(ResultFolder.read(directory).backends().get(0)))
        .contains(new CutoffFinding.Text(new CutoffFinding.OutOfBudget().message()));
  }

  /** Each family is one subject, with its own table. */
  private static Stream<Class<?>> families() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.headroom.result", "dev.headroom.analysis")
            .stream()
            .filter(type -> type.isAnnotatedWith(Finding.Kind.class))
            .<Class<?>>map(type -> type.reflect().getEnclosingClass())
            .distinct();
  }

  @Test
  void theManualHasATableForEachSubject() throws IOException {
    Map<Class<?>, String> headings =
        Map.of(
            OutcomeFinding.class, "The outcome",
            ServerFinding.class, "The server",
            TransactionFinding.class, "Types of transaction",
            ModelFinding.class, "An imported model",
            RunFinding.class, "The workload and the run's conditions",
            CutoffFinding.class, "The search for the cutoff",
            MeasurementFinding.class, "The steps and the hold",
            StepFinding.class, "The audit of a step",
            DrillFinding.class, "Drills");
    assertThat(families()).containsExactlyInAnyOrderElementsOf(headings.keySet());
    for (Map.Entry<Class<?>, String> family : headings.entrySet()) {
      List<List<String>> rows =
          Stream.of(family.getKey().getPermittedSubclasses())
              .sorted(
                  Comparator.<Class<?>, Finding.Severity>comparing(type -> kindOf(type).severity())
                      .reversed()
                      .thenComparing(type -> kindOf(type).code()))
              .map(RulesTest::row)
              .toList();
      new ManualTable(
              "## " + family.getValue(),
              List.of("Code", "Severity", "Gates", "Means", "Remedy", "Figures"),
              rows)
          .check(Path.of("docs/findings.md"));
    }
  }

  private static Finding.Kind kindOf(Class<?> type) {
    return type.getAnnotation(Finding.Kind.class);
  }

  private static List<String> row(Class<?> type) {
    Finding.Kind kind = kindOf(type);
    Finding.Manual manual = type.getAnnotation(Finding.Manual.class);
    String effect =
        switch (kind.effect()) {
          case NONE -> "";
          case BLOCKS_PASS -> "no pass";
          case VOIDS_GATES -> "unclear";
          case FAILS_RUN -> "fails the run";
        };
    String drill = kind.spoilsDrill() ? (effect.isEmpty() ? "" : ", ") + "spoils a drill" : "";
    Stream<String> scope =
        Stream.of("loads[]").filter(any -> StepFinding.class.isAssignableFrom(type));
    Stream<String> own =
        Stream.of(type.getRecordComponents())
            .filter(each -> !each.getName().equals("message"))
            .map(each -> each.getName() + (each.getType() == List.class ? "[]" : ""));
    String figures = Stream.concat(scope, own).map(name -> "`" + name + "`").collect(joining(", "));
    return List.of(
        "`" + kind.code() + "`",
        Figures.word(kind.severity()),
        effect + drill,
        manual.means(),
        manual.remedy(),
        figures);
  }

  @Test
  void everyFindingCanBeWorded() throws ReflectiveOperationException {
    for (Class<?> type :
        families().flatMap(family -> Stream.of(family.getPermittedSubclasses())).toList()) {
      Constructor<?> constructor = type.getConstructors()[0];
      Object[] figures =
          Stream.of(constructor.getGenericParameterTypes()).map(RulesTest::example).toArray();

      assertThat(((Finding) constructor.newInstance(figures)).message())
          .as(type.getSimpleName())
          .isNotBlank()
          .doesNotContainPattern("\\{\\w+(:\\w+)?}|\\\\");
    }
  }

  private static Object example(Type type) {
    if (type instanceof ParameterizedType list) {
      return List.of(example(list.getActualTypeArguments()[0]));
    }
    Class<?> plain = Primitives.wrap((Class<?>) type);
    return plain.isEnum()
        ? plain.getEnumConstants()[0]
        : Stream.of(
                "text", 1, 1L, 0.5, true, ClosedLoop.USERS.of(10), Samples.result().limits().get(0))
            .filter(plain::isInstance)
            .findFirst()
            .orElseThrow();
  }

  @Test
  void bracesInAFigureAreNotTakenForAPlaceholder() {
    assertThat(new OutcomeFinding.RunFailed("no {error} in \\{json}").message())
        .endsWith(": no {error} in \\{json}");
  }

  @Test
  void aHoldsTelemetryIsThatOfAllItsTimeAndSetsTheBottleneck() {
    Step reading =
        Samples.step(1000, 1000).sessions("DATA_READ=9 RUNNING=1").reads(3000, 2.0).build();
    Step logging = Samples.step(1000, 1000).sessions("LOG=10").reads(1000, 9.0).build();
    Cutoff cutoff =
        Samples.cutoff("1000")
            .restingOn(
                new Cutoff.Bracket(null, 1200.0),
                new Hold(480, 0, 480, null, List.of()),
                List.of());
    BackendResult backend =
        Samples.backend("a", cutoff, Samples.step(1200, 4000).sessions("LOG=10"));
    for (Step window : List.of(reading, reading, reading, logging)) {
      backend = backend.withWindow(new HoldWindow(window));
    }
    Telemetry.Server server = backend.atCutoff().orElseThrow().server().orElseThrow();

    assertThat(server.dataReads()).isEqualTo(new Telemetry.Flow(2500.0, 2500.0 * 8192, 2.7));
    assertThat(server.checkpoints()).isEqualTo(4);
    assertThat(server.sessions()).containsEntry(Telemetry.Activity.LOG, 2.5);
    assertThat(Diagnosis.of(backend).cause()).isEqualTo(Bottleneck.Cause.DATA_READS);
  }

  private JsonNode saved(Result result) throws IOException {
    return new ObjectMapper()
        .readTree(Samples.save(result, directory).resolve("result.json").toFile())
        .at("/backends/0");
  }
}
