package dev.headroom.cli.option;

import dev.headroom.analysis.gate.Gate;
import picocli.CommandLine.Option;

/** The options of gates on figures that have an interval. */
public class GateOptions extends JunitOption {
  @Option(
      names = "--strict",
      description = "Meet a gate only if the whole interval of a full hold does.")
  private boolean strict;

  public Gate.Proof proof() {
    return strict ? Gate.Proof.STRICT : Gate.Proof.USUAL;
  }
}
