package dev.headroom.cli;

import dev.headroom.plan.BadPlanException;
import dev.headroom.report.Gate;
import dev.headroom.report.JunitXml;
import dev.headroom.result.Result;
import dev.headroom.result.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code run} and {@code compare} do with their gates. */
final class GateOptions {
  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write the gates as JUnit XML, for CI.")
  private @Nullable Path junit;

  @Option(
      names = "--strict",
      description = "Meet a gate only if the whole interval allows it, not just the estimate.")
  private boolean strict;

  Gate.Proof proof() {
    return strict ? Gate.Proof.WHOLE_INTERVAL : Gate.Proof.ESTIMATE;
  }

  /** Finds now what would lose the file, or another, after hours of work. */
  void check() {
    if (junit != null
        && (Files.isDirectory(junit)
            || (Files.exists(junit) && !junit.toString().endsWith(".xml")))) {
      throw new BadPlanException(
          "--junit: " + junit + " already exists and is not an .xml file; name another");
    }
  }

  /** Gives the exit code. A miss comes first, since it is certain whatever else is in doubt. */
  int conclude(Result result, List<Gate> gates, boolean trustworthy) {
    if (junit != null) {
      WholeFile.write(
          junit,
          JunitXml.render(
              result.name(),
              Stream.concat(Gate.soundness(result).stream(), gates.stream()).toList()));
    }
    if (gates.stream().anyMatch(gate -> gate.state() == Gate.State.MISSED)) {
      return ExitCode.GATE_MISSED;
    }
    return trustworthy && gates.stream().allMatch(gate -> gate.state() == Gate.State.MET)
        ? ExitCode.DONE
        : ExitCode.FAILED;
  }
}
