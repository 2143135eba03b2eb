package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cells of a CSV file reach a real server as their columns need them. */
class CsvCellsIT extends OwnServers {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      postgres | text         | id,v/1,"3,7"/2,5         | v      | 3,7 5
      postgres | text         | id,v/1,"120,340"/2,560   | v      | 120,340 560
      postgres | text         | id;v/1;3,7/2;5           | v      | 3,7 5
      postgres | decimal(4,1) | id,v/1,"3,7"/2,5         | v      | 3.7 5.0
      postgres | date         | v/25.03.2024/04.03.2024  | v      | 2024-03-04 2024-03-25
      postgres | date         | v/04-03-2024/(1 row)     | v, dmy | 2024-03-04
      mariadb  | text         | id,v/1,"3,7"/2,5         | v      | 3,7 5
      mariadb  | decimal(4,1) | id;v/1;3,7/2;5           | v      | 3.7 5.0
      """)
  void aCellArrivesAsItsColumnNeedsIt(
      String server, String type, String csv, String arguments, String stored) throws Exception {
    sql(server, "create table seen (v " + type + ")");
    ShortRun run =
        onShared(
            server,
            "9",
            "custom: {transactions: [{name: t, think: 20ms, params: {v: 'csv(a.csv, %s)'}, sql: 'insert into seen values (:v)'}]}"
                .formatted(arguments));
    Files.writeString(run.workload().resolveSibling("a.csv"), csv.replace('/', '\n'));

    run.run(0, "ramp.measure=2s");

    assertThat(sql(server, "select distinct v from seen order by 1"))
        .containsExactly(stored.split(" "));
    assertThat(run.codes().contains("numbers-or-text")).isEqualTo(server.equals("mariadb"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      date | 04/03/2024 | 0 | csv(FILE, v, dmy)
      int  | "1,234"    | 1 | csv(FILE, v, decimal-comma)
      """)
  void planSaysWhenACellCanBeReadInTwoWays(String type, String cell, int exit, String remedy)
      throws Exception {
    sql("postgres", "create table seen (v " + type + ")");
    ShortRun run =
        onShared(
            "postgres",
            "9",
            "custom: {transactions: [{name: t, params: {v: 'csv(a.csv, v)'}, sql: 'insert into seen values (:v)'}]}");
    Files.writeString(run.workload().resolveSibling("a.csv"), "id,v\n1," + cell);

    assertThat(Cli.run("plan", run.workload()).expect(exit).out()).contains(remedy);
  }
}
