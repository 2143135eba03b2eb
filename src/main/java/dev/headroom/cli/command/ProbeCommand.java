package dev.headroom.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.option.AgentOptions;
import dev.headroom.config.model.ProbePlan;
import dev.headroom.config.section.IoPatterns;
import dev.headroom.config.section.StorageSettings;
import dev.headroom.jvm.Release;
import dev.headroom.probe.Prober;
import dev.headroom.report.Document;
import dev.headroom.report.ProbeReport;
import dev.headroom.result.Probe;
import dev.headroom.result.SavedProbe;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.WholeFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "probe",
    description = "Measure the raw storage under a directory, with fio.",
    footer = {
      "  headroom probe /mnt/ssd",
      "  headroom probe /mnt/ssd --size 20GB --pattern small-db --precondition"
    })
final class ProbeCommand extends Subcommand {
  @Mixin private AgentOptions agentOptions;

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
    ProbePlan plan =
        StorageSettings.ofOptions(directory, size, time, patterns, precondition, limit);
    Path folder = requireNonNullElse(out, ResultFolder.unused("probe"));
    ResultFolder.requireUnused(folder);
    String title = requireNonNullElse(name, directory);
    Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Function<Probe, SavedProbe> saved =
        probe -> new SavedProbe(title, Release.VERSION, started, probe);
    Probe whole =
        new Prober(
                plan, agentOptions.volumes(), headroom.progress::note, headroom.progress::advanced)
            .run(probe -> save(saved.apply(probe), folder));
    showSaved(new ProbeReport(List.of(saved.apply(whole))).terminal(), folder);
    return ExitCode.DONE;
  }

  private static void save(SavedProbe probe, Path folder) {
    ProbeFile.save(probe, folder);
    ProbeReport report = new ProbeReport(List.of(probe));
    WholeFile.write(folder.resolve(Document.MARKDOWN_FILE), report.markdown());
    WholeFile.write(folder.resolve(Document.HTML_FILE), report.html());
  }

  static final class Patterns implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return IoPatterns.names().iterator();
    }
  }
}
