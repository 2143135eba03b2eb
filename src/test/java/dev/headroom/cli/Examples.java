package dev.headroom.cli;

import dev.headroom.cli.command.InitCommand;
import java.nio.file.Path;
import java.util.List;

/** The example workloads by name, since a user may keep other files in their folder. */
public final class Examples {
  private Examples() {}

  public static List<Path> files() {
    return InitCommand.EXAMPLES.stream().map(name -> Path.of("workloads", name + ".yaml")).toList();
  }
}
