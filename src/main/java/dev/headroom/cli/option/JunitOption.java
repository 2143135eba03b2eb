package dev.headroom.cli.option;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.headroom.analysis.gate.Gates;
import dev.headroom.cli.io.ExitCode;
import dev.headroom.report.JunitXml;
import dev.headroom.store.WholeFile;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command does with its gates. */
public class JunitOption {
  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write the gates as JUnit XML, for CI.")
  private @Nullable Path junit;

  /** Finds now what would lose the file, or another, after hours of work. */
  public void check() {
    if (junit != null && Files.exists(junit) && !holdsTestResults(junit)) {
      throw new BadInputException(
          "--junit: %s already exists and is not an .xml file of test results; name another"
              .formatted(junit));
    }
  }

  /** A script may have made an empty one, as mktemp does. */
  private static boolean holdsTestResults(Path file) {
    try {
      String text = file.toString().endsWith(".xml") ? Files.readString(file, ISO_8859_1) : "?";
      return text.isBlank() || text.contains("<testsuite");
    } catch (IOException e) {
      return false;
    }
  }

  /** Writes the JUnit file, and gives the exit code. */
  public int conclude(Gates gates) {
    if (junit != null) {
      WholeFile.write(junit, JunitXml.render(gates));
    }
    return switch (gates.state()) {
      case MET -> ExitCode.DONE;
      case UNCLEAR -> ExitCode.FAILED;
      case MISSED -> ExitCode.GATE_MISSED;
    };
  }
}
