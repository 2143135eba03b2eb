package dev.headroom.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.analysis.gate.Gates;
import dev.headroom.analysis.trend.Trend;
import dev.headroom.cli.io.ReportFolder;
import dev.headroom.cli.io.Results;
import dev.headroom.cli.option.DropOptions;
import dev.headroom.report.Document;
import dev.headroom.report.TrendReport;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trend",
    description =
        "Show many runs in the order of time, and hold the latest against the earlier ones.",
    footer = "  headroom trend results/nightly --max-drop 10%% --junit gates.xml")
final class TrendCommand extends Subcommand {
  @Mixin private DropOptions gateOptions;

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "The folder of a run, or a folder of such folders.")
  private List<Path> directories;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the report goes. By default, results/trend-<UTC time>.")
  private @Nullable Path out;

  @Override
  public Integer call() {
    Optional<Double> allowed = gateOptions.maxDrop();
    gateOptions.check();
    ReportFolder folder = new ReportFolder(requireNonNullElse(out, ResultFolder.unused("trend")));
    folder.requireRoom();
    Trend trend = Results.trend(directories);
    Gates gates = trend.gates(allowed, gateOptions.proof());
    Document report = new TrendReport(trend, gates);
    folder.write(report);
    headroom.answer(report.terminal() + "The report is " + folder.html());
    return gateOptions.conclude(gates);
  }
}
