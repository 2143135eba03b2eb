package dev.headroom.cli.command;

import com.google.common.collect.Streams;
import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.io.ReportFolder;
import dev.headroom.cli.io.Results;
import dev.headroom.config.schema.ValueType;
import dev.headroom.experiment.SavedRunJudge;
import dev.headroom.report.Document;
import dev.headroom.report.ProbeReport;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.WholeFile;
import dev.headroom.text.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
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
      "  headroom report results/sas results/ssd --out results/both",
      "  headroom report results/ssd --set cutoff.limit=100ms --out results/ssd-100ms"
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

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description =
          "Judge the saved steps with another cutoff.* setting, or another current-users or current-rate. Repeatable.")
  private List<String> overrides = new ArrayList<>();

  @Override
  public Integer call() {
    Integer users =
        targetUsers == null ? null : ValueType.USERS.parseOption("--target-users", targetUsers);
    List<Path> sources =
        directories.stream()
            .filter(Predicate.not(Results::isProbe))
            .map(Results::folderOf)
            .toList();
    List<SavedResult> runs = read(sources);
    if (users != null && runs.stream().anyMatch(run -> !run.result().by().hasUsers())) {
      throw new BadInputException(
          "--target-users needs a run by users, and this one is by rate; leave it out");
    }
    List<SavedProbe> probes =
        Results.probes(directories.stream().filter(Results::isProbe).toList());
    Document report = runs.isEmpty() ? new ProbeReport(probes) : Document.of(runs, probes, users);
    Path own = Results.folderOf(directories.get(0));
    boolean lone = directories.size() == 1;
    boolean asSaved = lone && overrides.isEmpty();
    Path folder = out != null ? out : asSaved ? own : ResultFolder.unused("report");
    ReportFolder target = new ReportFolder(folder);
    // A run keeps its own summary up to date, and may be doing so now.
    if (asSaved && folder.toAbsolutePath().normalize().equals(own.toAbsolutePath().normalize())) {
      WholeFile.write(target.html(), report.html());
    } else {
      target.requireRoom();
      if (lone && out != null && !overrides.isEmpty()) {
        SavedRunJudge.save(runs.get(0).result(), own, folder);
      }
      target.write(report);
    }
    headroom.answer(report.terminal() + "The report is " + target.html());
    return ExitCode.DONE;
  }

  private List<SavedResult> read(List<Path> sources) {
    List<SavedResult> runs = Results.read(sources);
    if (overrides.isEmpty()) {
      return runs;
    }
    if (runs.isEmpty()) {
      throw new BadInputException(
          "--set judges the steps of a run, and a probe has none; leave it out");
    }
    return Streams.zip(sources.stream(), runs.stream(), this::judgeAgain).toList();
  }

  private SavedResult judgeAgain(Path source, SavedResult run) {
    SavedRunJudge judge = new SavedRunJudge(source, run.result(), overrides);
    return new SavedResult(run.label(), judge.result(), run.timelines());
  }
}
