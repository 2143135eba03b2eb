package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real servers with more load than they can serve. Sleeps set each capacity, so CPU does not. */
class OverloadIT extends OwnServers {

  @ParameterizedTest
  @ValueSource(strings = {"deadlock_detected", "raise_exception"})
  void errorsThatTheLoadCausesStillGiveACutoff(String code) throws Exception {
    postgres.execute(
        """
        create function work() returns void language plpgsql as $$ begin
          if not pg_try_advisory_xact_lock(1) then raise 'busy' using errcode = '%s'; end if;
          perform pg_sleep(0.1);
        end $$"""
            .formatted(code));
    ShortRun run =
        onShared(
            "postgres",
            "1, 30",
            "custom: {transactions: [{name: work, think: 20ms, sql: select work()}]}");

    assertThat(run.run(0)).contains("serves 1 to 30 users");
    assertThat(run.codes()).contains("limited-by-errors").doesNotContain("server-failing");
  }

  @Test
  void timeOutsStillGiveACutoff() throws Exception {
    ShortRun run =
        on(
            "postgres",
            "2, 300",
            "custom: {transactions: [{name: work, think: 20ms, sql: select pg_sleep(0.1)}]}");

    assertThat(run.run(0, "cutoff.limit=2500ms", "backends.db.timeout=3s"))
        .contains("serves 2 to 300 users");
    assertThat(run.backend().at("/steps/1/overBy").asText()).isEqualTo("timeouts");
  }

  @Test
  void aGainOverABracketIsCountedFromItsUpperEnd() throws Exception {
    String work = "custom: {transactions: [{name: work, think: 20ms, sql: select pg_sleep(0.1)}]}";
    ShortRun slow = on("postgres", "2, 100", work);
    ShortRun fast = on("postgres", "150", work);
    slow.run(0, "cutoff.limit=1500ms", "ramp.warmup=2s", "ramp.max-warmup=2s");
    fast.run(0, "cutoff.limit=1500ms", "backends.db.connections=60");

    assertThat(Cli.run("compare", slow.out(), fast.out()).expect(0).out())
        .contains("at least 50% more");
  }

  @Test
  void aColdFirstStepDoesNotMakeLocksASmallPool() throws Exception {
    postgres.execute("create sequence calls");
    ShortRun run =
        on(
            "postgres",
            "1, 80",
            TABLE
                + "    - {name: upd, think: 100ms, sql: [update t set v = 1, \"select pg_sleep(case when nextval('calls') < 12 then 0.4 else 0.04 end)\"]}");

    run.run(
        0,
        "cutoff.limit=1500ms",
        "ramp.warmup=1s",
        "ramp.max-warmup=1s",
        "backends.db.connections=8");

    assertThat(run.backend().at("/steps/1/audit/slowdown").asDouble()).isBetween(0.1, 1.5);
    assertThat(run.backend().at("/bottleneck/cause").asText()).isIn("locks", "cannot-tell");
    assertThat(run.codes()).doesNotContain("pool-held-back");
  }

  /** Other tests may keep the host busy. DiagnosisTest has the rule for each kind of host. */
  @Test
  void waitsForLocksAreNoLackOfCpu() throws Exception {
    ShortRun run =
        on(
            "postgres",
            "60",
            TABLE
                + "    - {name: upd, think: 100ms, sql: [update t set v = 1, select pg_sleep(0.05)]}");

    run.run(
        0, "cutoff.limit=1s", "ramp.warmup=3s", "ramp.max-warmup=3s", "backends.db.connections=8");

    assertThat(run.backend().at("/cutoff/outcome").asText()).isEqualTo("below-range");
    assertThat(run.backend().at("/bottleneck/cause").asText())
        .isEqualTo(run.codes().contains("busy-host") ? "cannot-tell" : "locks");
  }
}
