package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.cli.command.Headroom;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;

/** Runs a command in this process. */
public record Cli(int exit, String out, String err) {
  public static Cli run(Object... args) {
    return runWith(Map.of(), args);
  }

  public static Cli runWith(Map<String, String> environment, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        new Headroom(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Optional.empty(),
                environment)
            .execute(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Cli(exit, out.toString(), err.toString());
  }

  /** For parsing, with nothing to run. */
  static CommandLine commandLine() {
    PrintWriter nowhere = new PrintWriter(new StringWriter());
    return new Headroom(nowhere, nowhere, Optional.empty(), Map.of()).commandLine();
  }

  public Cli expect(int expected) {
    assertThat(exit).as("exit code, after:\n%s%s", out, err).isEqualTo(expected);
    return this;
  }
}
