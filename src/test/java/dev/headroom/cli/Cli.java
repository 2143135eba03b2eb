package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.study.Cancellation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;
import picocli.CommandLine;

/** Runs a command in this process. */
record Cli(int exit, String out, String err) {
  static Cli run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Surroundings surroundings =
        new Surroundings(
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            false,
            Map.of(),
            new Cancellation());
    int exit =
        Headroom.execute(
            surroundings, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Cli(exit, out.toString(), err.toString());
  }

  /** For parsing, with nothing to run. */
  static CommandLine commandLine() {
    PrintWriter nowhere = new PrintWriter(new StringWriter());
    return new CommandLine(
        new Headroom(new Surroundings(nowhere, nowhere, false, Map.of(), new Cancellation())));
  }

  Cli expect(int expected) {
    assertThat(exit).as("exit code, after:\n%s%s", out, err).isEqualTo(expected);
    return this;
  }
}
