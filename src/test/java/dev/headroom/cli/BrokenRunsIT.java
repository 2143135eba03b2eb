package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs on real servers that Headroom itself, a command or a statement breaks. */
class BrokenRunsIT extends OwnServers {

  @ParameterizedTest
  @CsvSource({
    "postgres, 'repeat(''x'', 90000000)'",
    "mariadb, 'repeat(''x'', 9000000) from information_schema.collations limit 20'"
  })
  void headroomsOwnMemoryIsNotBlamedOnTheServer(String server, String large) throws Exception {
    ShortRun run =
        on(
            server,
            "1",
            "custom: {transactions: [{name: big, think: 100ms, sql: \"select " + large + "\"}]}");

    try (Jar jar =
        new Jar(
            List.of("env", "JAVA_TOOL_OPTIONS=-Xmx80m"),
            directory,
            run.arguments("backends.db.connections=1"))) {
      assertThat(jar.expectExit(1)).contains("-Xmx4g").doesNotContain("fewer than");
    }
  }

  @Test
  void failuresAndRowsComeFromAgentsToo() throws Exception {
    Path key = directory.resolve("agents.key");
    Cli.run("keygen", key).expect(0);
    try (Jar agent = new Jar(directory, "agent", "--listen", "127.0.0.1:0", "--key", key)) {
      Pattern listening = Pattern.compile("Listening on (\\S+)\\R");
      agent.await(() -> listening.matcher(agent.output()).find());
      String address =
          listening.matcher(agent.output()).results().findFirst().orElseThrow().group(1);
      ShortRun run =
          on(
              "postgres",
              "20",
              TABLE
                  + """
              - {name: miss, think: 100ms, sql: select v from t where id = 9}
              - {name: full, think: 100ms, sql: "do $$ begin raise 'full' using errcode = 'disk_full'; end $$"}
          """);

      try (Jar console = new Jar(directory, run.arguments("--agents=" + address, "--key=" + key))) {
        console.expectExit(1);
      }

      assertThat(run.finding("server-failing")).contains("full failed", "make room");
      assertThat(run.finding("no-rows")).contains("miss");
    }
  }

  @Test
  void aPasswordIsMaskedHoweverItIsSpelledOrEchoed() throws Exception {
    ShortRun run =
        on(
            "postgres",
            "10",
            """
        custom:
          transactions:
            - {name: bad, think: 100ms, params: {id: 'uniform(1, 2)'}, sql: "select (case when :id = 1 then '1' else 'S3cret' || 'Pw9x' end)::int"}
        """);

    Cli done =
        Cli.run(
                run.arguments(
                    "backends.db.url=" + postgres.url() + "&password=S3cretPw%39x",
                    "backends.db.before=echo S3cretPw9x %53%33cretpw9x"))
            .expect(1);

    assertThat(done.out() + done.err())
        .contains("*** ***", "integer: \"***\"")
        .doesNotContainIgnoringCase("cretPw");
    try (Stream<Path> files = Files.list(run.out())) {
      assertThat(Stream.concat(files, Stream.of(run.junit())))
          .allSatisfy(file -> assertThat(file).content().doesNotContainIgnoringCase("cretPw"));
    }
  }

  @ParameterizedTest
  @CsvSource({"before, sleep 600", "after, sh -c 'trap \"\" TERM; sleep 600'"})
  void aCommandThatHangsIsEndedWithItsChildren(String when, String child) throws Exception {
    ShortRun run =
        on("postgres", "2", "custom: {transactions: [{name: one, think: 100ms, sql: select 1}]}");

    run.run(
        1,
        "backends.db." + when + "=" + child + " & echo $! > pid; wait; touch went-on",
        "backends.db.command-timeout=1s");

    assertThat(run.finding("run-failed"))
        .contains("its " + when + " command did not end within 1s");
    assertThat(run.workload().resolveSibling("went-on")).doesNotExist();
    // Where nothing reaps orphans, one that has ended stays in the table, without its command.
    while (ProcessHandle.of(
            Long.parseLong(Files.readString(run.workload().resolveSibling("pid")).strip()))
        .flatMap(process -> process.info().command())
        .isPresent()) {
      Thread.sleep(20);
    }
  }
}
