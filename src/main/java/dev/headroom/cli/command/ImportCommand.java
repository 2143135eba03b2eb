package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.io.Invocation;
import dev.headroom.cli.io.NewWorkload;
import dev.headroom.db.engine.Engines;
import dev.headroom.experiment.UrlWorkload;
import dev.headroom.importer.Importer;
import dev.headroom.importer.traffic.ImportOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Write a workload from a server's statement log, or from its statistics.",
    footer = {
      "  headroom import server.log --url " + Engines.EXAMPLE_URL + " --out shop.yaml",
      "  headroom import mon.log.gz tue.log.gz --database shop --user app --out shop.yaml"
    })
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "LOG",
      arity = "1..*",
      description =
          "The files of one log, plain or gzipped. Or two exports of statement statistics.")
  private List<Path> logs;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The workload to write. By default, ${DEFAULT-VALUE}.")
  private Path out = Path.of("imported.yaml");

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "A copy of the database, to read types and keys from. Nothing is changed there.")
  private @Nullable String url;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "Only this database. By default, the busiest.")
  private List<String> databases = new ArrayList<>();

  @Option(names = "--user", paramLabel = "NAME", description = "Only this user. You can repeat it.")
  private List<String> users = new ArrayList<>();

  @Option(
      names = "--keep-values",
      description = "Let the log's text values into the workload. They may be personal data.")
  private boolean keepValues;

  @Override
  public Integer call() {
    NewWorkload.requireFree(out);
    Optional<Importer.Target> copy = Optional.ofNullable(url).map(this::target);
    headroom.progress.note("Reading the log.");
    Importer.Output imported =
        Importer.run(
            logs,
            new ImportOptions(databases, users, keepValues),
            NewWorkload.folderBeside(out),
            copy,
            headroom.progress::advanced);
    NewWorkload.write(out, imported.workload(), imported.files());
    headroom.answer(imported.summary());
    String next =
        copy.isEmpty()
            ? "Point its url at a copy of the database, and then:"
            : copy.get().login().contains("${")
                ? "Set the variables that its backend names, and then:"
                : "Next:";
    headroom.answer(
        "%nWrote %s. %s%n  %s%n  %s"
            .formatted(out, next, Invocation.of("verify", out), Invocation.of("run", out)));
    return ExitCode.DONE;
  }

  private Importer.Target target(String text) {
    UrlWorkload workload = new UrlWorkload(text, headroom.environment, List.of(), false);
    return new Importer.Target(workload.plan().backends().get(0), workload.login());
  }
}
