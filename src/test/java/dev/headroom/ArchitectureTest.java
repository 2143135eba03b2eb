package dev.headroom;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.implement;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.headroom.experiment.instrument.Instrument;
import dev.headroom.experiment.trial.Scenario;
import dev.headroom.experiment.trial.Trial;
import dev.headroom.jvm.ChildProcess;
import dev.headroom.loadmodel.LoadModel;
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
import java.util.stream.Collectors;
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
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.headroom");

  /** Any layer may use these. */
  private static final String COMMON = "jvm text random loadmodel queryplan config.model";

  /** Each may use only those above it, so they form no cycle. */
  private static final String LAYERS =
      """
      jvm:
      text:
      random:
      loadmodel:
      queryplan:
      sql:
      expr: sql
      config.model: expr sql
      stats:
      statementlog: sql
      db: sql
      importer: statementlog db stats expr sql
      config: db expr sql
      grow: db sql
      workload: grow db stats expr sql
      load: workload stats
      loadgenerator: load workload db stats
      result: stats
      measure: result load workload stats
      estimator: stats
      search: estimator result stats
      telemetry: result db sql
      probe: result
      selftest: telemetry workload db stats sql
      remote: probe telemetry result loadgenerator load workload db stats
      analysis: measure result config db stats expr sql
      order: analysis search estimator result db stats
      tuning: order analysis result stats
      store: analysis result stats
      report: analysis result stats
      metrics: result stats
      experiment: metrics report store analysis remote selftest probe telemetry tuning order search estimator measure result loadgenerator load workload grow config db stats sql
      api: experiment metrics report store analysis result config db stats
      cli: experiment metrics report store analysis remote selftest probe measure result loadgenerator workload config db importer stats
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
  void noTwoPackagesUseEachOther() {
    SlicesRuleDefinition.slices()
        .matching("dev.headroom.(**)")
        .should()
        .beFreeOfCycles()
        .check(CODE);
  }

  @Test
  void eachLayerIsInTheManual() throws IOException {
    assertThat(Files.readString(Path.of("docs/architecture.md")))
        .contains(MAY_USE.keySet().stream().map(layer -> "`" + layer + "`").toList());
  }

  @Test
  void eachPackageIsSmallAndSaysItsJob() throws IOException {
    sources().stream()
        .collect(Collectors.groupingBy(Path::getParent))
        .forEach(
            (folder, files) -> {
              assertThat(files).as("%s", folder).hasSizeLessThanOrEqualTo(25);
              assertThat(folder.resolve("package-info.java")).content().startsWith("/**");
            });
  }

  @Test
  void eachFileIsShortAndHasANameOfItsOwn() throws IOException {
    for (Path file : sources()) {
      assertThat(Files.readAllLines(file).size()).as("%s", file).isLessThanOrEqualTo(350);
    }
    assertThat(sources())
        .filteredOn(
            file -> !file.startsWith(SOURCE.resolve("api")) && !file.endsWith("package-info.java"))
        .map(Path::getFileName)
        .doesNotHaveDuplicates();
  }

  /** Each kind is named where it is listed, and where its users are made. */
  @Test
  void otherCodeAsksALoadModelAndNeverWhichItIs() {
    noClasses()
        .that()
        .haveNameNotMatching(
            "dev\\.headroom\\.(loadmodel\\..*|load\\.(Demand|Arrivals)|remote\\.AgentServer)")
        .should()
        .dependOnClassesThat()
        .implement(LoadModel.class)
        .check(CODE);
  }

  @Test
  void onlyTheTrialMakesInstruments() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Trial.class)
        .should()
        .callConstructorWhere(
            JavaAccess.Predicates.targetOwner(
                implement(Instrument.class).and(not(implement(Scenario.class)))))
        .check(CODE);
  }

  @ParameterizedTest
  @CsvSource({
    "com.fasterxml.., (store\\.json|grow(?=\\.GrowthRecord)|remote|probe|statementlog|report\\.document|config\\.(schema|model)|db\\.engine\\.postgres)\\..*",
    "net.sf.jsqlparser.., sql\\.parse\\..*",
    "org.snakeyaml.., config\\.yaml\\..*|text\\.TextFile",
    "org.testcontainers.., api\\.ContainerBackend",
    "org.junit.., api\\.HeadroomAssertions",
    "org.postgresql.., db\\.engine\\.postgres\\..*",
    "org.h2.., db\\.engine\\.h2\\..*",
    "com.microsoft.., db\\.engine\\.sqlserver\\..*",
    "org.mariadb.., db\\.engine\\.mysql\\..*",
    "org.springframework.., api\\.WatchedDataSource\\$InSpring",
    "com.zaxxer.., db\\.Borrowed",
    "net.ttddyy.., db\\.watch\\.StatementWatch.*",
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
            "dev.headroom.sql..",
            "dev.headroom.expr..",
            "..search..",
            "..estimator..",
            "..analysis..",
            "..report..",
            "..result..",
            "..stats..",
            "..measure..",
            "..load..",
            "..loadmodel..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "java.nio.file..", "java.net..")
        .check(CODE);
  }

  /** So nothing that a console sends can make an agent run any program but fio. */
  @Test
  void onlyShellCommandsFioAndJavaAreProcesses() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.jvm\\.ChildProcess")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CODE);
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(ShellCommand|probe\\.Fio|cli\\.ClassArchive)")
        .should()
        .callConstructor(ChildProcess.class, List.class, Path.class, Map.class)
        .check(CODE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev.headroom.db.engine", "dev.headroom.statementlog.engine"})
  void onlyTheListOfEnginesNamesAnEnginesFolder(String list) {
    for (JavaClass type : CODE.that(not(resideInAPackage(list)))) {
      assertThat(
              usedBy(type)
                  .map(JavaClass::getPackageName)
                  .filter(name -> name.startsWith(list + ".")))
          .as("what %s uses", type.getName())
          .isSubsetOf(type.getPackageName());
    }
  }

  /** Comments may give an engine as an example, and init has a file named after each. */
  @Test
  void enginesAreNamedOnlyWithTheirDialectLogsAndSyntax() throws IOException {
    Pattern engine =
        Pattern.compile("(?i)postgres|mariadb|mysql|sql.?server|\\bh2\\b|innodb|\\bpg_");
    for (Path file : sources()) {
      if (Stream.of("db", "statementlog/engine", "sql/Syntax.java", "cli/command/InitCommand.java")
          .map(SOURCE::resolve)
          .noneMatch(file::startsWith)) {
        assertThat(Files.readAllLines(file))
            .as("%s", file)
            .filteredOn(line -> !line.matches("\\s*(/?\\*|//|--).*"))
            .noneMatch(engine.asPredicate());
      }
    }
  }

  /** Every judgement comes down to comparing a measured figure, and those are all doubles. */
  @Test
  void theReportComparesNoFigures() {
    StringWriter bytecode = new StringWriter();
    PrintWriter out = new PrintWriter(bytecode, true);
    Stream<String> classes =
        CODE.that(resideInAPackage("dev.headroom.report..")).stream()
            .map(type -> type.getSource().orElseThrow().getUri().toString());
    assertThat(
            ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(
                    out, out, Stream.concat(Stream.of("-c", "-p"), classes).toArray(String[]::new)))
        .isZero();
    assertThat(bytecode.toString().lines())
        .filteredOn(
            Pattern.compile(
                    ": [df]cmp|Double\\.(compare|min|max)|comparingDouble|Math\\.(min|max|signum):\\(D|DoubleStream\\.(min|max|sorted)")
                .asPredicate())
        .isEmpty();
  }

  @Test
  void theReportMakesNoJudgementOfItsOwn() {
    assertThat(
            accessesFrom("report")
                .filter(
                    access ->
                        access.getName().equals("<init>")
                            && access
                                .getTargetOwner()
                                .getPackageName()
                                .matches(".*\\.(analysis\\.(?!cost).*|result)")))
        .isEmpty();
  }

  /** Where judgements are made and passed on, no text is searched. */
  @ParameterizedTest
  @ValueSource(strings = {"measure", "search", "result", "analysis", "report"})
  void noSentenceIsReadBack(String layer) {
    assertThat(
            accessesFrom(layer)
                // These two escape and mark up text for a format.
                .filter(
                    access ->
                        !access.getOriginOwner().getName().matches(".*\\.(TextFormat|Inline)"))
                .filter(
                    access ->
                        access
                            .getTarget()
                            .getFullName()
                            .matches(
                                "java\\.util\\.regex\\..*|java\\.lang\\.String\\.(contains|startsWith|endsWith|matches|indexOf|split)\\(.*")))
        .isEmpty();
  }

  private static List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCE)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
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

  /** A package is part of the layer that it is in. */
  private static String layerOf(JavaClass type) {
    return type.getPackageName().replaceFirst("^dev\\.headroom\\.(config\\.model|\\w+).*", "$1");
  }
}
