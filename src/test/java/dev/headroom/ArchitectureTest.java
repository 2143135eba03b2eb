package dev.headroom;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table in docs/architecture.md, enforced. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.headroom");

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("jvm", ""),
          Map.entry("sql", ""),
          Map.entry("plan", "sql"),
          Map.entry("stats", ""),
          Map.entry("db", "plan"),
          Map.entry("workload", "db plan stats"),
          Map.entry("tpcc", "workload db plan stats"),
          Map.entry("custom", "workload db plan stats sql"),
          Map.entry("engine", "workload stats"),
          Map.entry("result", "stats plan"),
          Map.entry("search", "result stats plan"),
          Map.entry("measure", "engine workload result stats plan"),
          Map.entry("telemetry", "db result plan"),
          Map.entry("probe", "result plan"),
          Map.entry("fleet", "engine workload telemetry probe result db stats plan"),
          Map.entry("report", "result"),
          Map.entry(
              "study",
              "fleet measure search telemetry probe report result engine workload db stats plan"),
          Map.entry(
              "cli", "study fleet probe measure report result tpcc custom workload db stats plan"));

  @Test
  void packagesUseOnlyWhatTheyMay() {
    for (JavaClass type : CODE) {
      assertThat(MAY_USE).containsKey(layerOf(type));
      List<String> allowed =
          List.of((MAY_USE.get(layerOf(type)) + " jvm " + layerOf(type)).split(" ", -1));
      assertThat(
              type.getDirectDependenciesFromSelf().stream()
                  .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                  .filter(target -> target.getName().startsWith("dev.headroom."))
                  .map(ArchitectureTest::layerOf))
          .as("what %s uses", type.getName())
          .isSubsetOf(allowed);
    }
  }

  @Test
  void eachPackageSaysItsJobAndIsInTheTable() throws IOException {
    for (String layer : MAY_USE.keySet()) {
      assertThat(Path.of("src/main/java/dev/headroom", layer, "package-info.java"))
          .content()
          .startsWith("/**");
      assertThat(Files.readString(Path.of("docs/architecture.md"))).contains("| `" + layer + "` |");
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.headroom.(*)..").should().beFreeOfCycles().check(CODE);
  }

  @ParameterizedTest
  @CsvSource({
    "org.snakeyaml.., plan",
    "com.zaxxer.., db",
    "org.postgresql.., db",
    "org.h2.., db",
    "com.microsoft.., db",
    "org.mariadb.., db",
    "picocli.., cli",
    "oshi.., telemetry",
    "org.bouncycastle.., fleet",
    "io.grpc.., fleet",
    "com.google.protobuf.., fleet",
    "gg.jte.., report"
  })
  void eachLibraryHasOneHome(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.headroom." + home + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CODE);
  }

  @Test
  void purePackagesTouchNoFileOrDatabase() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.headroom.sql", "..search", "..report", "..stats", "..measure", "..engine")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "java.nio.file..", "java.net..")
        .check(CODE);
  }

  /** So nothing that a console sends can make an agent run any program but fio. */
  @Test
  void onlyHooksAndFioAreProcesses() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(study\\.Hook|probe\\.FioProcess)")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CODE);
  }

  private static String layerOf(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[2];
  }
}
