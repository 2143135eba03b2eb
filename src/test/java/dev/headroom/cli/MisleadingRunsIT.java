package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on real servers that measure less than it seems. */
class MisleadingRunsIT extends OwnServers {

  @ParameterizedTest
  @CsvSource({
    "postgres, 'insert into t values (5000, 0)', duplicate key",
    "mariadb, update t set v = null, cannot be null"
  })
  void aRareTypeThatFailsLeavesTheGateUnmet(String server, String sql, String error)
      throws Exception {
    ShortRun run =
        on(
            server,
            "100",
            TABLE
                + """
            - {name: read, weight: 993, think: 100ms, sql: select v from t}
            - {name: checkout, weight: 7, think: 100ms, sql: '%s'}
        """
                    .formatted(sql));

    assertThat(run.run(1, "backends.db.expect-users=100")).contains("checkout", error);
    assertThat(run.hasAnUnclearGate()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void statementsThatFindNoRowAreNamed(String server) throws Exception {
    ShortRun run =
        on(
            server,
            "30",
            TABLE
                + """
            - {name: miss, weight: 6, think: 50ms, sql: update t set v = 1 where id = 9}
            - {name: half, think: 50ms, sql: [select v from t, delete from t where id = 9]}
            - {name: often, think: 50ms, params: {id: 'uniform(1, 4)'}, sql: 'select v from t where id = :id'}
            - {name: same, think: 50ms, sql: update t set v = v where id = 1}
        """);

    assertThat(run.run(1, "backends.db.expect-users=30"))
        .contains(
            "no statement of miss found or changed a row",
            "There are 2 findings of this kind",
            "often transactions found no row",
            "but most transactions never found")
        .doesNotContain("of same", "in same,", "same transactions");
    assertThat(run.out().resolve("report.html"))
        .content()
        .contains("in half, delete-2 (w.yaml:7, on t) never found");
  }

  @Test
  void deliveriesThatFindNoOrderAreCountedAndIdleWarehousesAreAFinding() throws Exception {
    ShortRun run = on("postgres", "1", "tpcc: {warehouses: 2, pacing: 0.01, mix: {delivery: 1}}");
    Cli.run("load", run.workload()).expect(0);
    postgres.execute("delete from new_order");

    run.run(0);

    assertThat(run.finding("no-rows")).contains("delivery");
    JsonNode delivery = run.backend().at("/steps/0/transactions/delivery");
    assertThat(delivery.get("empty")).isEqualTo(delivery.get("committed"));
    assertThat(run.finding("idle-warehouses")).contains("1 against 2");
  }

  @ParameterizedTest
  @CsvSource({"postgres, pg_sleep(2), p95", "mariadb, sleep(2), mean"})
  void aRareTypeThatIsAlwaysSlowIsNamed(String server, String sleep, String metric)
      throws Exception {
    ShortRun run =
        on(
            server,
            "60",
            TABLE
                + """
            - {name: read, weight: 99, think: 300ms, sql: select v from t}
            - {name: slow, think: 300ms, sql: select %s}
        """
                    .formatted(sleep));

    run.run(
        0,
        "cutoff={limit: 1900ms, metric: " + metric + "}",
        "backends.db.connections=20",
        "ramp.measure=6s",
        "ramp.max-measure=24s");

    assertThat(run.finding("slow-transaction")).startsWith("slow was over the limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "mariadb"})
  void aHealthyRunHasNoneOfTheseFindings(String server) throws Exception {
    ShortRun run = on(server, "20", "tpcc: {warehouses: 1, pacing: 0.01}");

    run.run(0, "ramp.warmup=1s", "ramp.max-warmup=1s", "backends.db.expect-users=20");

    assertThat(run.codes()).isSubsetOf("not-held", "data-in-memory", "queue-changing", "unsettled");
  }
}
