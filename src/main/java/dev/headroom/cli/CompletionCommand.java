package dev.headroom.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print a script for bash or zsh that completes commands and options.",
    footer = {
      "  alias headroom=\"java -jar $PWD/headroom.jar\"",
      "  source <(headroom completion)"
    })
final class CompletionCommand extends Subcommand {
  @Override
  public Integer call() {
    headroom.answer(AutoComplete.bash("headroom", new CommandLine(headroom)));
    return ExitCode.DONE;
  }
}
