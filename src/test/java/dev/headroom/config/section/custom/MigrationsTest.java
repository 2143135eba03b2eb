package dev.headroom.config.section.custom;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.section.PlanReader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationsTest {
  @TempDir Path home;

  private static void write(Path folder, String names) throws IOException {
    for (String name : names.split(" ", -1)) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(
          folder.resolve(name), "select '" + name + "';\n-- migrate:down\ndrop table t;");
    }
  }

  private String setup(String place) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("w.yaml"),
            "custom: {setup: '%s', transactions: [{name: a, sql: select 1}]}\nbackends: [{name: db, url: 'jdbc:h2:mem:t'}]"
                .formatted(place));
    return ((CustomPlan) PlanReader.read(file, List.of(), Map.of()).workload())
        .setup().parts().stream()
            .map(part -> part.text().replaceAll("select '|';\n", ""))
            .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "V10__c.sql R__b.sql V2__a.SQL U2__a.sql V2_1__b.sql R__a.sql B9__all.sql README.md, V2__a.SQL V2_1__b.sql V10__c.sql R__a.sql R__b.sql",
    "1_a_up.sql 1_a_down.sql 2_scale_down.sql 3_c.sql 3_c.rollback.sql, 1_a_up.sql 2_scale_down.sql 3_c.sql",
    "V1.sql V2__drill_down.sql V2__drill_down.sql.bak .history/V3__c.sql, V1.sql V2__drill_down.sql",
    "2024-02-01_b.sql 2024-01-15_a.sql 1.10_y.sql 1.2_x.sql, 1.2_x.sql 1.10_y.sql 2024-01-15_a.sql 2024-02-01_b.sql",
    "v2/2_c.sql v1/3_b.sql v1/1_a.sql, v1/1_a.sql v1/3_b.sql v2/2_c.sql",
    "1/V2__b.sql 2/V1__a.sql, 2/V1__a.sql 1/V2__b.sql",
    "V6__b.sql B5__all.sql B3__all.sql, B5__all.sql V6__b.sql",
    "10_b.up.sql 10_b.down.sql 9_a.up.sql 9_a.down.sql, 9_a.up.sql 10_b.up.sql",
    "20240201_b/migration.sql 20240101_a/migration.sql migration_lock.toml, 20240101_a/migration.sql 20240201_b/migration.sql"
  })
  void aFolderRunsUpwardsInTheOrderOfItsVersions(String files, String order) throws IOException {
    write(home.resolve("migrations"), files);
    assertThat(setup("migrations")).isEqualTo(order);
  }

  @ParameterizedTest
  @CsvSource({
    "V1__a.sql V2__B.java, 'V2__B.java, which is not SQL'",
    "V1__a.sql V2__b.sql.txt, 'V2__b.sql.txt, which is not SQL in a .sql file'",
    "V1__a.sql data.sql, 'data.sql, whose name has no version'",
    "mysql/V1__a.sql postgresql/V1__a.sql, two migrations of one version",
    "README.md, has no .sql file"
  })
  void aFolderThatWouldGiveOtherTablesIsRefused(String files, String why) throws IOException {
    write(home.resolve("db/migration"), files);
    assertThatThrownBy(() -> setup("db/migration")).hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  -- +goose Down",
        "-- Down Migration",
        "# --- !Downs",
        "-- //@UNDO",
        "---- create above / drop below ----"
      })
  void theWayBackAndAnEmptyScriptAreLeftOut(String mark) throws IOException {
    Path folder = Files.createDirectory(home.resolve("m"));
    Files.writeString(
        folder.resolve("1_a.sql"), "\uFEFFselect 'a';\n" + mark + "\r\ndrop table t;");
    Files.writeString(folder.resolve("2_b.sql"), "-- This is an empty migration.\r\n");

    assertThat(setup("m")).isEqualTo("a");
  }

  @Test
  void theClassPathGivesTheMigrationsOfAllItsFoldersAndJars() throws IOException {
    write(home.resolve("test classes/db/migration"), "V2__data.sql");
    try (FileSystem jar =
        FileSystems.newFileSystem(home.resolve("app.jar"), Map.of("create", "true"))) {
      write(jar.getPath("/db/migration"), "V1__a.sql V3__b.sql");
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    URL[] roots = {
      home.resolve("test classes").toUri().toURL(), home.resolve("app.jar").toUri().toURL()
    };
    try (URLClassLoader program = new URLClassLoader(roots, before)) {
      Thread.currentThread().setContextClassLoader(program);
      assertThat(setup("classpath:/db/migration")).isEqualTo("V1__a.sql V2__data.sql V3__b.sql");
      assertThat(setup("classpath:db/migration/V3__b.sql")).startsWith("V3__b.sql");
      assertThatThrownBy(() -> setup("classpath:db/other"))
          .hasMessageContaining("not on the class path");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }
}
