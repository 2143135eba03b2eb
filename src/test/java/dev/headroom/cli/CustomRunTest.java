package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CustomRunTest {
  private static final String WORKLOAD =
      """
      custom:
        setup: create table visits (id int primary key)
        transactions:
          - name: visit
            think: 50ms
            params: {id: sequence}
            sql: insert into visits values (:id)
        checks: [{name: no visits, sql: select id from visits}]
      ramp: {users: [5], warmup: 0s, measure: 4s, resolution: none}
      cutoff: {limit: 20s}
      backends: [{name: db, url: 'jdbc:h2:%s', connections: 2}]
      """;

  @TempDir Path directory;
  private Path workload;
  private Path out;

  @BeforeEach
  void write() throws IOException {
    workload =
        Files.writeString(directory.resolve("w.yaml"), WORKLOAD.formatted(directory.resolve("db")));
    out = directory.resolve("out");
  }

  @Test
  void aWorkloadWithNoLedgerHasAnAnswerAndSaysWhatItCannotShow() {
    assertThat(Cli.run("run", workload, "--out", out).expect(0).out())
        .contains("a lost commit would not show")
        .doesNotContain("New-Order", "TPC-C");
    assertThat(Cli.run("plan", workload).expect(0).out())
        .contains("it would be kept", "prepared 1 of 1 statement");
    assertThat(Cli.run("check", workload).expect(1).out()).contains("BROKEN  no visits", "id=1");
    assertThat(Cli.run("drop", workload).expect(0).out()).contains("dropped");
  }

  /** Its step would take an hour. */
  @Test
  @Timeout(120)
  void aRunStopsAtAStatementThatOnlyRunningShowsToBeHopeless() {
    assertThat(
            Cli.run(
                    "run",
                    workload,
                    "--out",
                    out,
                    "--set",
                    "ramp.measure=1h",
                    "--set",
                    "custom.transactions.visit.sql=[select * from visits, select :typo]")
                .expect(1)
                .err())
        .contains("cannot work: :typo is not under params");
    assertThat(ResultFolder.read(out).backends().get(0).steps()).isEmpty();
  }
}
