package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.io.NewWorkload;
import dev.headroom.importer.Importer;
import dev.headroom.importer.traffic.ImportOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Write a workload from a server's statement log.",
    footer = {
      "  headroom import server.log --out shop.yaml",
      "  headroom import mon.log.gz tue.log.gz --database shop --user app --out shop.yaml"
    })
final class ImportCommand extends Subcommand {
  @Parameters(
      paramLabel = "LOG",
      arity = "1..*",
      description = "The files of one log, plain or gzipped.")
  private List<Path> logs;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The workload to write. By default, ${DEFAULT-VALUE}.")
  private Path out = Path.of("imported.yaml");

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
    headroom.progress.note("Reading the log.");
    Importer.Output imported =
        Importer.run(
            logs,
            new ImportOptions(databases, users, keepValues),
            done -> headroom.progress.advanced("read", done));
    NewWorkload.write(out, imported.workload());
    headroom.answer(imported.summary());
    headroom.answer(
        "%nWrote %s. Point its url at a copy of the database, and then:%n  java -jar headroom.jar plan %s%n  java -jar headroom.jar run %s"
            .formatted(out, out, out));
    return ExitCode.DONE;
  }
}
