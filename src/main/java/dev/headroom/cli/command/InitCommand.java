package dev.headroom.cli.command;

import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.io.Invocation;
import dev.headroom.cli.io.NewWorkload;
import dev.headroom.jvm.Resources;
import dev.headroom.text.BadInputException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a commented starter workload, as EXAMPLE.yaml.",
    footer = {"  headroom init postgresql", "  headroom init forum --out mine.yaml"})
public final class InitCommand extends Subcommand {
  public static final List<String> EXAMPLES =
      List.of(
          "quickstart",
          "postgresql",
          "sqlserver",
          "mariadb",
          "mysql",
          "ssd-vs-sas",
          "forum",
          "tickets",
          "service",
          "tpcb");

  @Parameters(
      paramLabel = "EXAMPLE",
      arity = "0..1",
      completionCandidates = Examples.class,
      description = "One of ${COMPLETION-CANDIDATES}. By default, ${DEFAULT-VALUE}.")
  private String example = EXAMPLES.get(0);

  @Option(names = "--out", paramLabel = "FILE", description = "Write it here instead.")
  private @Nullable Path out;

  @Override
  public Integer call() {
    if (!EXAMPLES.contains(example)) {
      throw new BadInputException(
          "there is no example named " + example + "; choose from " + String.join(", ", EXAMPLES));
    }
    Path file = out != null ? out : Path.of(example + ".yaml");
    NewWorkload.write(
        file, Resources.text(InitCommand.class, "/dev/headroom/cli/examples/" + example + ".yaml"));
    headroom.answer(
        "Wrote %s, and its schema for your editor. See what it would do, and then do it:%n  %s%n  %s"
            .formatted(file, Invocation.of("plan", file), Invocation.of("run", file)));
    return ExitCode.DONE;
  }

  static final class Examples implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return EXAMPLES.iterator();
    }
  }
}
