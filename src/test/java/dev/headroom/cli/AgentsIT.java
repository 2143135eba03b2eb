package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.section.Plans;
import dev.headroom.db.Relay;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Ledger;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Audit;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Agents as processes on loopback, in front of a real PostgreSQL. Tests wait for events, not times.
 */
@Timeout(300)
class AgentsIT {
  private static final String PASSWORD = "hunter2";

  @TempDir static Path directory;
  private static PrivatePostgres server;
  private static Path key;
  private static Path workload;
  private static final List<Jar> AGENTS = new ArrayList<>();

  private Path out;

  @BeforeEach
  void startOnce() throws Exception {
    PrivatePostgres.assumeAvailable();
    out = directory.resolve("out-" + UUID.randomUUID());
    if (server == null) {
      server = new PrivatePostgres();
      key = directory.resolve("fleet.key");
      Cli.run("keygen", key).expect(0);
      // The limit is far from anything that a busy machine does to a healthy server.
      workload =
          Files.writeString(
              directory.resolve("w.yaml"),
              """
              key: fleet.key
              tpcc: {warehouses: 2, pacing: 0.05}
              ramp: {users: [60], warmup: 0s, measure: 4s, resolution: none}
              cutoff: {limit: 20s}
              backends: [{name: db, url: '%s', password: %s, connections: 6}]
              """
                  .formatted(server.url(), PASSWORD));
      AGENTS.add(agent(List.of()));
      AGENTS.add(agent(List.of()));
      console(
          0,
          "load",
          workload,
          "--agents",
          addressOf(AGENTS.get(0)) + "," + addressOf(AGENTS.get(1)));
      Cli.run("check", workload).expect(0);
    }
  }

  @AfterAll
  static void stop() throws IOException {
    AGENTS.forEach(Jar::close);
    if (server != null) {
      server.close();
    }
  }

  @Test
  void theLoadWasSharedAndAnAgentWithAWrongClockIsCountedLikeAnyOther() throws Exception {
    Path faketime = Path.of("/usr/bin/faketime");
    assumeTrue(Files.exists(faketime), "needs faketime");
    // The monotonic clock is left alone, as it is on a machine whose time is wrong.
    try (Jar early =
        agent(
            List.of(
                "env",
                "FAKETIME_DONT_FAKE_MONOTONIC=1",
                "FAKETIME_FORCE_MONOTONIC_FIX=0",
                faketime.toString(),
                "-m",
                "-f",
                "+10m"))) {
      long before = server.number("select count(*) from orders");

      console(
          0,
          "run",
          workload,
          "--out",
          out,
          "--agents",
          addressOf(AGENTS.get(0)) + "," + addressOf(early),
          "--set",
          "backends.db.monitor=" + addressOf(AGENTS.get(1)),
          "--set",
          "ramp.measure=8s");

      assertThat(steps().get(0).audit().agents())
          .hasSize(2)
          .allMatch(agent -> agent.offered().value() == 30 && agent.tps() > 0);
      assertThat(steps().get(0).host()).isPresent();
      assertThat(server.number("select count(*) from orders") - before)
          .isPositive()
          .isBetween(ledger().acknowledged(), ledger().acknowledged() + ledger().inDoubt());
      assertThat(out.resolve("report.html")).content(UTF_8).contains(addressOf(early));
      assertThat(AGENTS.get(1).output()).contains("Loading part 2 of 2").doesNotContain(PASSWORD);
    }
  }

  @Test
  void aHoldOnAgentsGoesOnAfterAnInterruption() throws Exception {
    String agents = addressOf(AGENTS.get(0)) + "," + addressOf(AGENTS.get(1));
    String ramp = "ramp={users: [60], warmup: 0s, measure: 2s, hold: 16s, cycle: 2s}";
    try (Jar run = runOn(agents, ramp)) {
      run.await(() -> run.output().contains("hold #2,"));
      run.process.destroy();
      run.expectExit(130);
    }
    assertThat(ResultFolder.read(out).backends().get(0).runs().get(0).finished()).isFalse();
    List<HoldWindow> earlier = ResultFolder.read(out).backends().get(0).holdWindows();

    console(0, "run", workload, "--resume", out, "--agents", agents, "--set", ramp);

    BackendResult backend = ResultFolder.read(out).backends().get(0);
    assertThat(backend.holdWindows()).hasSizeGreaterThan(earlier.size()).startsWith(earlier.get(0));
    assertThat(backend.cutoff().hold().seconds()).isEqualTo(16);
    assertThat(backend.holds().get(0).audit().agents()).hasSize(2);
    assertThat(out.resolve("report.html")).content(UTF_8).contains("The load in the hold of db");
  }

  @Test
  void aKilledAgentAndOneThatIsCutOffSpoilAStepWhichTheRestTakeAgain() throws Exception {
    Jar cutOff = AGENTS.get(1);
    try (Jar killed = agent(List.of());
        Relay relay = new Relay(portOf(cutOff));
        Jar run =
            runOn(
                addressOf(AGENTS.get(0)) + "," + addressOf(killed) + ",127.0.0.1:" + relay.port(),
                "ramp.measure=8s")) {
      relay.cut();
      killed.process.destroyForcibly();

      assertThat(run.expectExit(0))
          .contains(
              "was lost (its connection broke)",
              "was lost (it did not answer for 10s)",
              "1 of 3 agents left");
      assertThat(cutOff.output())
          .contains("Ready for the next run; it heard nothing from the console for 10s");
    }
    assertThat(steps())
        .extracting(Samples::users, Step::verdict)
        .containsExactly(tuple(60, Verdict.INVALID), tuple(60, Verdict.UNDER));
    assertThat(steps().get(1).audit().agents())
        .extracting(agent -> (int) agent.offered().value(), Audit.Agent::connections)
        .containsExactly(tuple(60, 6));
    assertThat(ledger().balances()).isTrue();
    assertThat(out.resolve("summary.md"))
        .content()
        .contains("so the step is taken again by the rest");
  }

  @Test
  void anAgentWhoseConsoleIsKilledStopsItsLoadAndServesTheNext() throws Exception {
    Jar agent = AGENTS.get(0);
    runOn(addressOf(agent), "ramp.measure=1h").close();

    agent.await(
        () ->
            server.number(
                    "select count(*) from pg_stat_activity where application_name = 'headroom'")
                == 0);
    assertThat(
            console(
                0,
                "rehearse",
                workload,
                "--agents",
                addressOf(agent),
                "--users",
                "1",
                "--time",
                "1s"))
        .contains("carried all 1 users");
  }

  @Test
  void agentsShareASequenceAndStopTheRunAtAStatementThatCannotWork() throws Exception {
    Path custom =
        Files.writeString(
            directory.resolve("custom.yaml"),
            """
            key: fleet.key
            custom:
              setup: create table visits (id int primary key)
              transactions:
                - {name: visit, think: 50ms, params: {id: sequence}, sql: 'insert into visits values (:id)'}
              ledger: {transaction: visit, count: select count(*) from visits}
            ramp: {users: [20], warmup: 0s, measure: 4s, resolution: none}
            cutoff: {limit: 20s}
            backends: [{name: db, url: '%s', password: %s, connections: 4}]
            """
                .formatted(server.url(), PASSWORD));
    String agents = addressOf(AGENTS.get(0)) + "," + addressOf(AGENTS.get(1));

    console(0, "run", custom, "--out", out, "--agents", agents);

    assertThat(steps().get(0).counts().failed()).isZero();
    assertThat(ledger().found())
        .isPositive()
        .isEqualTo(server.number("select count(*) from visits"));
    assertThat(
            console(
                1,
                "run",
                custom,
                "--out",
                out.resolve("broken"),
                "--agents",
                agents,
                "--set",
                "ramp.measure=1h",
                "--set",
                "custom.transactions.visit.sql=do $$ begin perform nonsense(); end $$"))
        .contains("cannot work: ERROR: function nonsense() does not exist");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeTheRunStarts() throws Exception {
    String agent = addressOf(AGENTS.get(0));
    Path wrong = directory.resolve("wrong.key");
    Cli.run("keygen", wrong).expect(0);

    assertThat(Cli.run("agent", "--listen", "127.0.0.1:0").expect(2).err()).contains("--key");
    assertThat(
            Cli.run("run", workload, "--out", out, "--agents", agent, "--key", wrong)
                .expect(1)
                .err())
        .contains("agent " + agent, "do not trust each other");
    assertThat(
            Cli.run(
                    "run",
                    Files.writeString(directory.resolve("keyless.yaml"), Plans.SMALLEST),
                    "--out",
                    out,
                    "--agents",
                    agent)
                .expect(2)
                .err())
        .contains("need --key FILE");
    assertThat(
            Cli.run(
                    "run",
                    workload,
                    "--out",
                    out,
                    "--agents",
                    agent,
                    "--set",
                    "backends.db.url=jdbc:h2:mem:a")
                .expect(2)
                .err())
        .contains("embedded");
    assertThat(
            console(
                2,
                "run",
                workload,
                "--out",
                out,
                "--agents",
                agent,
                "--set",
                "backends.db.monitor=" + agent))
        .contains("runs no users");
    assertThat(out).doesNotExist();
  }

  /** From the jar, since an agent refuses a console of another version. */
  private static String console(int exit, Object... args) throws Exception {
    try (Jar console = new Jar(directory, args)) {
      return console.expectExit(exit);
    }
  }

  private static Jar agent(List<String> wrapper) throws IOException {
    return new Jar(wrapper, directory, "agent", "--listen", "127.0.0.1:0", "--key", key);
  }

  private static int portOf(Jar agent) throws Exception {
    Pattern listening = Pattern.compile("Listening on 127.0.0.1:(\\d+)\\R");
    agent.await(() -> listening.matcher(agent.output()).find());
    return Integer.parseInt(
        listening.matcher(agent.output()).results().findFirst().orElseThrow().group(1));
  }

  private static String addressOf(Jar agent) throws Exception {
    return "127.0.0.1:" + portOf(agent);
  }

  /** Returns once it is measuring. */
  private Jar runOn(String agents, String setting) throws Exception {
    Jar run =
        new Jar(directory, "run", workload, "--out", out, "--agents", agents, "--set", setting);
    run.await(
        () ->
            Files.exists(out.resolve("intervals.csv"))
                && Files.readString(out.resolve("intervals.csv")).contains(",measure,"));
    return run;
  }

  private List<Step> steps() {
    return ResultFolder.read(out).backends().get(0).steps();
  }

  private Ledger ledger() {
    return ResultFolder.read(out).backends().get(0).run(1).ledger();
  }
}
