package dev.headroom.cli;

import dev.headroom.config.setting.ValueType;
import dev.headroom.report.Document;
import dev.headroom.report.ProbeReport;
import dev.headroom.report.Report;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.WholeFile;
import dev.headroom.text.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Render one report from saved results. Several are set side by side.",
    footer = {
      "  headroom report results/ssd",
      "  headroom report results/sas results/ssd --out results/both"
    })
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description =
          "The folder of a run or a probe. The first backend of the first is the baseline.")
  private List<Path> directories;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where the report goes. By default, a lone run's own folder, or results/report-<UTC time>.")
  private @Nullable Path out;

  @Option(
      names = "--target-users",
      paramLabel = "N",
      description = "Estimate the IOPS that so many users would need.")
  private @Nullable String targetUsers;

  @Override
  public Integer call() {
    Integer users =
        targetUsers == null ? null : ValueType.USERS.parseOption("--target-users", targetUsers);
    List<SavedResult> runs =
        Results.read(directories.stream().filter(Predicate.not(Results::isProbe)).toList());
    List<SavedProbe> probes =
        Results.probes(directories.stream().filter(Results::isProbe).toList());
    Document report = runs.isEmpty() ? new ProbeReport(probes) : new Report(runs, probes, users);
    Path own = Results.folderOf(directories.get(0));
    Path folder = out != null ? out : directories.size() == 1 ? own : Results.newFolder("report");
    // A run keeps its own summary up to date, and may be doing so now.
    if (directories.size() > 1
        || !folder.toAbsolutePath().normalize().equals(own.toAbsolutePath().normalize())) {
      requireNothingElseIn(folder);
      WholeFile.write(folder.resolve(Report.MARKDOWN_FILE), report.markdown());
    }
    WholeFile.write(folder.resolve(Report.HTML_FILE), report.html());
    headroom.answer(report.terminal() + "The report is " + folder.resolve(Report.HTML_FILE));
    return ExitCode.DONE;
  }

  /** An earlier report may be replaced, but not the one that belongs to a run. */
  private static void requireNothingElseIn(Path folder) {
    boolean report = Files.exists(folder.resolve(Report.HTML_FILE));
    if (Files.isRegularFile(folder)
        || Files.exists(folder.resolve(ResultFolder.RESULT))
        || ProbeFile.isIn(folder)
        || report != Files.exists(folder.resolve(Report.MARKDOWN_FILE))) {
      throw new BadInputException(
          folder
              + " holds a run, or other files that the report would replace; choose another folder with --out");
    }
  }
}
