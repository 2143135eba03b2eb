package dev.headroom.cli.command;

import dev.headroom.cli.io.Invocation;
import dev.headroom.cli.option.Arguments;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.secret.UrlSecrets;
import dev.headroom.config.section.PlanReader;
import dev.headroom.db.engine.Engines;
import dev.headroom.experiment.UrlWorkload;
import dev.headroom.text.BadInputException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads a workload file, or makes the standard workload for a URL. */
abstract class WorkloadCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE|URL",
      description = "The workload file. Or a database's URL, for the standard workload.")
  private String source;

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Override a setting, such as ramp.to=2000. Repeatable.")
  private List<String> overrides = new ArrayList<>();

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "Take only this backend. Repeatable.")
  private List<String> backends = new ArrayList<>();

  @Option(
      names = "--shared",
      description = "Go on, although the database has other users or tables.")
  private boolean shared;

  /** The workload that was made for a URL. */
  @Nullable UrlWorkload made;

  /** The plan of a command that creates no tables. */
  final Plan plan() {
    return plan(false, false, false);
  }

  /** The plan of a command that loads the data. For a URL, it says what it chose to load. */
  final Plan planToLoad(boolean reload, boolean quick) {
    Plan plan = plan(true, reload, quick);
    if (made != null) {
      headroom.progress.note(made.reasons());
    }
    return plan;
  }

  final Plan plan(boolean createsTables, boolean reload, boolean quick) {
    List<String> settings = new ArrayList<>(overrides);
    if (shared) {
      settings.add("backends.*.shared=true");
    }
    if (UrlWorkload.isUrl(source) && !new File(source).isFile()) {
      made = new UrlWorkload(source, headroom.environment, settings, quick);
      made.fit(createsTables, reload, headroom.progress);
      return made.plan().only(backends);
    }
    if (quick) {
      throw new BadInputException(
          "--quick is for a URL; to shorten a workload file, set ramp.budget");
    }
    if (Arguments.mayHoldPassword(source)) {
      throw new BadInputException(
          "the argument is no file, and no URL of a form that Headroom reads; write it like %s. It is not shown, as it may hold a password"
              .formatted(Engines.EXAMPLE_CLIENT_URL));
    }
    return PlanReader.read(Path.of(source), settings, headroom.environment).only(backends);
  }

  /** Another command for the same URL, to paste into a shell once the password is put back. */
  final String withUrl(String command) {
    return "  " + Invocation.of(command, UrlSecrets.url(source)) + (shared ? " --shared" : "");
  }

  final void answer(Backend backend, String text) {
    headroom.answer(backend.name() + ": " + text);
  }

  final void tellHowToDrop() {
    if (made != null) {
      headroom.answer("To remove Headroom's tables:" + System.lineSeparator() + withUrl("drop"));
    }
  }
}
