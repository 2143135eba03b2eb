package dev.headroom;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.headroom.jvm.ChildProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md, enforced. */
class ArchitectureTest {
  private static final Path SOURCE = Path.of("src/main/java/dev/headroom");
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.headroom");

  /** Any layer may use these. */
  private static final String COMMON = "jvm text config.model";

  /** Each may use only those above it, so they form no cycle. */
  private static final String LAYERS =
      """
      jvm:
      text:
      sql:
      expr:
      config.model: sql
      stats:
      config.yaml:
      config.csv:
      config.setting: config.yaml
      log:
      db: sql log
      config: config.yaml config.csv config.setting db sql expr
      importer: db log sql
      workload: db stats sql
      workload.tpcc: workload db stats sql
      workload.custom: workload db stats sql expr
      load: workload stats
      result: stats
      measure: load workload result stats
      search: result stats
      telemetry: db sql result
      probe: result
      selftest: workload workload.tpcc telemetry db sql stats
      generator: load workload db stats
      remote: generator load workload telemetry probe result db stats
      analysis: result config config.setting db sql stats
      store: analysis result stats
      report: analysis result
      metrics: result stats
      experiment: metrics selftest remote generator measure search telemetry probe report store analysis result load workload workload.tpcc workload.custom config db sql stats
      api: metrics experiment remote generator measure report store analysis result workload config
      cli: metrics importer experiment selftest remote generator probe measure report store analysis result workload config config.setting db stats
      """;

  private static final Map<String, List<String>> MAY_USE = new LinkedHashMap<>();

  static {
    LAYERS
        .lines()
        .map(line -> line.split(":", -1))
        .forEach(
            parts ->
                MAY_USE.put(
                    parts[0], List.of((parts[0] + parts[1] + " " + COMMON).split(" ", -1))));
  }

  @Test
  void layersUseOnlyWhatTheyMayAndFormNoCycle() {
    List<String> order = List.copyOf(MAY_USE.keySet());
    for (JavaClass type : CODE) {
      String layer = layerOf(type);
      assertThat(MAY_USE).containsKey(layer);
      assertThat(usedBy(type).map(ArchitectureTest::layerOf))
          .as("what %s uses", type.getName())
          .isSubsetOf(MAY_USE.get(layer))
          .isSubsetOf(order.subList(0, order.indexOf(layer) + 1));
    }
  }

  @Test
  void eachLayerSaysItsJobAndIsInTheManual() throws IOException {
    for (String layer : MAY_USE.keySet()) {
      assertThat(SOURCE.resolve(layer.replace('.', '/')).resolve("package-info.java"))
          .content()
          .startsWith("/**");
      assertThat(Files.readString(Path.of("docs/architecture.md"))).contains("`" + layer + "`");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "org.snakeyaml.., config\\.yaml\\..*|text\\.TextFile",
    "org.testcontainers.., api\\.ContainerBackend",
    "org.junit.., api\\.HeadroomAssertions",
    "org.postgresql.., db\\.postgres\\..*",
    "org.h2.., db\\.h2\\..*",
    "com.microsoft.., db\\.sqlserver\\..*",
    "org.mariadb.., db\\.mysql\\..*",
    "org.antlr.., expr\\..*",
    "picocli.., cli\\..*",
    "oshi.., telemetry\\..*",
    "org.bouncycastle.., remote\\..*",
    "io.grpc.., remote\\..*",
    "com.google.protobuf.., remote\\..*",
    "io.prometheus.., metrics\\..*",
    "gg.jte.., report\\..*"
  })
  void eachLibraryHasOneHome(String library, String home) {
    noClasses()
        .that()
        .haveNameNotMatching("dev\\.headroom\\.(" + home + ")")
        .should()
        .dependOnClassesThat(resideInAPackage(library))
        .check(CODE);
  }

  @Test
  void pureLayersTouchNoFileOrDatabase() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.headroom.sql",
            "dev.headroom.expr..",
            "..search",
            "..analysis",
            "..report",
            "..result",
            "..stats",
            "..measure",
            "..load")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "java.nio.file..", "java.net..")
        .check(CODE);
  }

  /** So nothing that a console sends can make an agent run any program but fio. */
  @Test
  void onlyShellCommandsAndFioAreProcesses() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.jvm\\.ChildProcess")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CODE);
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(ShellCommand|probe\\.Fio)")
        .should()
        .callConstructor(ChildProcess.class, List.class, Path.class, Map.class)
        .check(CODE);
  }

  @Test
  void onlyTheListOfEnginesNamesAnEnginesFolder() {
    for (JavaClass type : CODE) {
      assertThat(
              usedBy(type)
                  .map(JavaClass::getPackageName)
                  .filter(
                      name ->
                          name.startsWith("dev.headroom.db.")
                              && !type.getName().equals("dev.headroom.db.engine.Engines")))
          .as("what %s uses", type.getName())
          .isSubsetOf(type.getPackageName());
    }
  }

  /** Comments may give one as an example, and init has a file named after each. */
  @Test
  void noCodeOutsideDbNamesAnEngine() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCE)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(
                  each ->
                      !each.startsWith(SOURCE.resolve("db")) && !each.endsWith("InitCommand.java"))
              .toList()) {
        assertThat(Files.readAllLines(file))
            .as("%s", file)
            .filteredOn(line -> !line.matches("\\s*(/?\\*|//|--).*"))
            .noneMatch(
                Pattern.compile("(?i)postgres|mariadb|mysql|sql.?server|\\bh2\\b|innodb|\\bpg_")
                    .asPredicate());
      }
    }
  }

  /** Every judgement comes down to comparing a measured figure, and those are all doubles. */
  @Test
  void theReportComparesNoFigures() {
    for (JavaClass type : CODE.that(resideInAPackage("dev.headroom.report"))) {
      StringWriter bytecode = new StringWriter();
      PrintWriter out = new PrintWriter(bytecode, true);
      assertThat(
              ToolProvider.findFirst("javap")
                  .orElseThrow()
                  .run(out, out, "-c", "-p", type.getSource().orElseThrow().getUri().toString()))
          .isZero();
      assertThat(bytecode.toString().lines())
          .as(type.getName())
          .noneMatch(Pattern.compile(": [df]cmp|Double\\.compare|comparingDouble").asPredicate());
    }
  }

  @Test
  void theReportMakesNoJudgementOfItsOwn() {
    assertThat(
            accessesFrom("report")
                .filter(
                    access ->
                        access.getName().equals("<init>")
                            && layerOf(access.getTargetOwner()).matches("analysis|result")))
        .isEmpty();
  }

  /** Where judgements are made and passed on, no text is searched. */
  @ParameterizedTest
  @ValueSource(strings = {"measure", "search", "result", "analysis", "report"})
  void noSentenceIsReadBack(String layer) {
    assertThat(
            accessesFrom(layer)
                // It escapes text.
                .filter(access -> !access.getOriginOwner().getName().endsWith(".TextFormat"))
                .filter(
                    access ->
                        access
                            .getTarget()
                            .getFullName()
                            .matches(
                                "java\\.util\\.regex\\..*|java\\.lang\\.String\\.(contains|startsWith|endsWith|matches|indexOf|split)\\(.*")))
        .isEmpty();
  }

  private static Stream<JavaAccess<?>> accessesFrom(String layer) {
    List<JavaClass> types = CODE.stream().filter(type -> layerOf(type).equals(layer)).toList();
    assertThat(types).isNotEmpty();
    return types.stream().flatMap(type -> type.getAccessesFromSelf().stream());
  }

  private static Stream<JavaClass> usedBy(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .filter(target -> target.getName().startsWith("dev.headroom."));
  }

  /** An engine's folder is part of db, and generated code is part of expr or remote. */
  private static String layerOf(JavaClass type) {
    return type.getPackageName()
        .replace("dev.headroom.", "")
        .replaceFirst("^(db|remote|expr)\\..*", "$1");
  }
}
