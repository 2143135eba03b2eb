package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.remote.KeyFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "keygen",
    description = "Make the key file that a console and its agents share.",
    footer = "  headroom keygen fleet.key")
final class KeygenCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A new file, which only its owner will be able to read.")
  private Path file;

  @Override
  public Integer call() {
    KeyFile.create(file);
    headroom.answer(
        "Wrote %s. Copy it to each agent, and give it to `agent` and `run` as --key. Keep it as you would a password."
            .formatted(file));
    return ExitCode.DONE;
  }
}
