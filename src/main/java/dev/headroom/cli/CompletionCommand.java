package dev.headroom.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "completion",
    description = "Print a script for bash or zsh that completes commands and options.",
    footer = {
      "  alias headroom=\"java -jar $PWD/headroom.jar\"",
      "  source <(headroom completion)"
    })
final class CompletionCommand implements Callable<Integer> {
  @ParentCommand private Headroom headroom;

  @Override
  public Integer call() {
    headroom.answer(AutoComplete.bash("headroom", new CommandLine(headroom)));
    return ExitCode.DONE;
  }
}
