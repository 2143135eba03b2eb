package dev.headroom.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.plan.ProbePlan;
import dev.headroom.plan.StorageReader;
import dev.headroom.report.ProbeReport;
import dev.headroom.report.Report;
import dev.headroom.result.ResultFolder;
import dev.headroom.result.SavedProbe;
import dev.headroom.study.Probing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "probe",
    description = "Measure the raw storage under a directory, with fio.",
    footer = {
      "  headroom probe /mnt/ssd",
      "  headroom probe /mnt/ssd --size 20GB --pattern small-db --precondition"
    })
final class ProbeCommand implements Callable<Integer> {
  @ParentCommand private Headroom headroom;
  @Mixin private RigOptions rigOptions;

  @Parameters(
      paramLabel = "DIR",
      description = "A directory on the storage. Only a new file in it is written to.")
  private String directory;

  @Option(names = "--size", paramLabel = "SIZE", description = "Of the test file. By default, 4GB.")
  private @Nullable String size;

  @Option(
      names = "--time",
      paramLabel = "DURATION",
      description = "For each pattern and depth. By default, 30s.")
  private @Nullable String time;

  @Option(
      names = "--pattern",
      paramLabel = "NAME",
      completionCandidates = Patterns.class,
      description =
          "One of ${COMPLETION-CANDIDATES}; or your own, as '{name: mine, block: 16KiB, read: 70%%, depth: [1, 8]}'. Repeatable.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--precondition",
      description = "First rewrite the file until its write IOPS have settled.")
  private boolean precondition;

  @Option(
      names = "--precondition-limit",
      paramLabel = "DURATION",
      description = "The longest that may take. By default, 30m.")
  private @Nullable String limit;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What a report calls it. By default, the directory.")
  private @Nullable String name;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the result goes. By default, results/probe-<UTC time>.")
  private @Nullable Path out;

  @Override
  public Integer call() {
    ProbePlan plan = StorageReader.ofOptions(directory, size, time, patterns, precondition, limit);
    Path folder = requireNonNullElse(out, Results.newFolder("probe"));
    ResultFolder.requireUnused(folder);
    SavedProbe saved =
        new Probing(headroom.progress, headroom.surroundings.cancellation())
            .run(
                plan,
                rigOptions.volumes(),
                requireNonNullElse(name, directory),
                folder,
                Headroom.VERSION);
    headroom.progress.note("");
    headroom.answer(
        new ProbeReport(List.of(saved)).terminal()
            + "Saved in "
            + folder
            + "; open "
            + Report.HTML_FILE
            + " there.");
    return ExitCode.DONE;
  }

  static final class Patterns implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return StorageReader.patternNames().iterator();
    }
  }
}
