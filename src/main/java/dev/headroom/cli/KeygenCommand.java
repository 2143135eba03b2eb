package dev.headroom.cli;

import dev.headroom.fleet.KeyFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "keygen",
    description = "Make the key file that a console and its agents share.",
    footer = "  headroom keygen fleet.key")
final class KeygenCommand implements Callable<Integer> {
  @ParentCommand private Headroom headroom;

  @Parameters(
      paramLabel = "FILE",
      description = "A new file, which only its owner will be able to read.")
  private Path file;

  @Override
  public Integer call() {
    KeyFile.create(file);
    headroom.answer(
        "Wrote "
            + file
            + ". Copy it to each agent, and give it to `agent` and `run` as --key. Keep it as you would a password.");
    return ExitCode.DONE;
  }
}
