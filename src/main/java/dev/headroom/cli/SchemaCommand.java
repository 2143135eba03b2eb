package dev.headroom.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "schema",
    description = "Print the JSON Schema of workload files, for an editor.",
    footer = "  headroom schema > " + SchemaCommand.FILE)
final class SchemaCommand implements Callable<Integer> {
  /** The first line of each example names it. */
  static final String FILE = "headroom.schema.json";

  @ParentCommand private Headroom headroom;

  @Override
  public Integer call() {
    headroom.answer(InitCommand.bundled(FILE).stripTrailing());
    return ExitCode.DONE;
  }
}
