package dev.headroom.cli;

import dev.headroom.config.PlanReader;
import picocli.CommandLine.Command;

@Command(
    name = "schema",
    description = "Print the JSON Schema of workload files, for an editor.",
    footer = "  headroom schema > " + SchemaCommand.FILE)
final class SchemaCommand extends Subcommand {
  /** The first line of each example names it. */
  static final String FILE = "headroom.schema.json";

  @Override
  public Integer call() {
    headroom.answer(PlanReader.schema().stripTrailing());
    return ExitCode.DONE;
  }
}
