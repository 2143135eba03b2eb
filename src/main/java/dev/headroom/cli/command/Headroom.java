package dev.headroom.cli.command;

import com.google.common.base.Throwables;
import dev.headroom.cli.io.ExitCode;
import dev.headroom.cli.io.NewWorkload;
import dev.headroom.cli.io.ProgressDisplay;
import dev.headroom.cli.option.Arguments;
import dev.headroom.config.section.PlanReader;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.error.BackendException;
import dev.headroom.experiment.Experiment;
import dev.headroom.jvm.Release;
import dev.headroom.stats.Failure;
import dev.headroom.text.BadInputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command. It turns whatever goes wrong into a message and an exit code. */
@Command(
    name = "headroom",
    description =
        "Finds how many users a database can serve on its storage before it takes a second to answer.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  headroom run " + Engines.EXAMPLE_URL + " --quick",
      "  headroom init                    # writes quickstart.yaml; needs no server",
      "  headroom run quickstart.yaml",
      "  headroom run --help"
    },
    mixinStandardHelpOptions = true,
    addMethodSubcommands = false,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Headroom.Version.class)
public final class Headroom {
  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          InitCommand.class,
          ImportCommand.class,
          PlanCommand.class,
          VerifyCommand.class,
          RunCommand.class,
          TuneCommand.class,
          DrillCommand.class,
          LoadCommand.class,
          CheckCommand.class,
          GrowCommand.class,
          DropCommand.class,
          SelftestCommand.class,
          ReportCommand.class,
          CompareCommand.class,
          TrendCommand.class,
          KeygenCommand.class,
          AgentCommand.class,
          RehearseCommand.class,
          ProbeCommand.class);

  final Map<String, String> environment;
  final ProgressDisplay progress;
  private final PrintWriter out;
  private final PrintWriter err;

  @Option(
      names = "--debug",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show the stack trace of an error.")
  private boolean debug;

  /**
   * @param out takes the answer
   * @param err takes progress and diagnostics
   * @param terminal takes the live line of progress, if someone is watching
   */
  public Headroom(
      PrintWriter out,
      PrintWriter err,
      Optional<PrintWriter> terminal,
      Map<String, String> environment) {
    this.out = out;
    this.err = err;
    this.environment = environment;
    this.progress = new ProgressDisplay(err, terminal, System::nanoTime);
  }

  public int execute(String... args) {
    Arguments arguments = new Arguments(List.of(args));
    try {
      return commandLine(args)
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .registerConverter(Path.class, Arguments::toPath)
          .setParameterExceptionHandler(this::refuse)
          .setExecutionExceptionHandler((error, command, parsed) -> report(error, arguments))
          .execute(args);
    } catch (OutOfMemoryError e) {
      return report(e, arguments);
    }
  }

  /**
   * Has only the commands that these arguments need, since reading all of them doubles the start.
   */
  public CommandLine commandLine(String... args) {
    CommandLine line = new CommandLine(this);
    String first = args.length == 0 ? "" : args[0];
    for (Class<? extends Subcommand> command : COMMANDS) {
      if (command.getAnnotation(Command.class).name().equals(first)) {
        return line.addSubcommand(command);
      }
    }
    COMMANDS.forEach(line::addSubcommand);
    CommandLine.getCommandMethods(Headroom.class, null).forEach(line::addSubcommand);
    return line;
  }

  /** Asks the command that is running to stop. */
  public void cancel() {
    progress.cancel();
  }

  @Command(
      description = "Print the JSON Schema of workload files, for an editor.",
      footer = "  headroom schema > " + NewWorkload.SCHEMA)
  void schema() {
    answer(PlanReader.schema().stripTrailing());
  }

  @Command(
      description = "Print a script for bash or zsh that completes commands and options.",
      footer = "  source <(headroom completion)")
  void completion() {
    answer(AutoComplete.bash("headroom", commandLine()));
  }

  /** Names a wrong argument without the whole help, under which the message would be lost. */
  private int refuse(ParameterException error, String[] args) {
    CommandLine command = error.getCommandLine();
    if (args.length == 0) {
      command.usage(err);
    } else {
      err.println(new Arguments(List.of(args)).describe(error));
      UnmatchedArgumentException.printSuggestions(error, err);
      err.println(
          "`%s --help` has the options, and examples."
              .formatted(command.getCommandSpec().qualifiedName()));
    }
    return ExitCode.BAD_INPUT;
  }

  /** Prints part of the answer, clear of the live line. */
  void answer(String text) {
    progress.clear();
    out.println(text);
  }

  private int report(Throwable error, Arguments arguments) {
    if (progress.isCancelled()) {
      Arrays.stream(error.getSuppressed())
          .filter(BackendException.class::isInstance)
          .forEach(also -> progress.note("error: " + also.getMessage()));
      progress.note("Interrupted.");
      return ExitCode.INTERRUPTED;
    }
    if (error instanceof BadInputException) {
      progress.note(arguments.mask(String.valueOf(error.getMessage())));
      return ExitCode.BAD_INPUT;
    }
    Stream.concat(Stream.of(error), Arrays.stream(error.getSuppressed()))
        .map(Headroom::explain)
        .flatMap(String::lines)
        .distinct()
        .forEach(line -> progress.note("error: " + arguments.mask(line)));
    if (debug) {
      err.print(arguments.mask(Throwables.getStackTraceAsString(error)));
      err.flush();
    }
    return ExitCode.FAILED;
  }

  private static String explain(Throwable error) {
    if (Experiment.isExplained(error)) {
      return String.valueOf(error.getMessage());
    }
    return error instanceof OutOfMemoryError || error.getCause() instanceof OutOfMemoryError
        ? Failure.OUT_OF_MEMORY.message() + "; " + Failure.OUT_OF_MEMORY.remedy()
        : error + "; this is a fault in Headroom, and --debug shows where";
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {Release.describe()};
    }
  }
}
