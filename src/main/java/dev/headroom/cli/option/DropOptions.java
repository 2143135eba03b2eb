package dev.headroom.cli.option;

import dev.headroom.config.schema.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that holds a result against earlier ones. */
public final class DropOptions extends GateOptions {
  @Option(
      names = "--max-drop",
      paramLabel = "PERCENT",
      description = "Exit 3 if the newest result is worse by more than this, such as 5%%.")
  private @Nullable String maxDrop;

  public Optional<Double> maxDrop() {
    return Optional.ofNullable(maxDrop)
        .map(text -> ValueType.PERCENT.parseOption("--max-drop", text));
  }
}
