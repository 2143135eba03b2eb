package dev.headroom.study;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.BackendException;
import dev.headroom.fleet.Rig;
import dev.headroom.plan.Plan;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Probe;
import dev.headroom.result.Result;
import dev.headroom.result.ResultFolder;
import dev.headroom.result.Run;
import dev.headroom.telemetry.Observatory;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The {@code run} command: each backend in turn, from its data to its cutoff and its ledger. */
public final class Study {
  /** Once the data is loaded, nothing that is left to prepare should take as long. */
  private static final Duration SHORT_STATEMENTS = Duration.ofMinutes(1);

  private final Plan plan;
  private final Workload workload;
  private final Rig rig;
  private final Progress progress;
  private final Cancellation cancellation;
  private final Sites sites;

  public Study(
      Plan plan, Workload workload, Rig rig, Progress progress, Cancellation cancellation) {
    this.rig = rig;
    this.plan = plan;
    this.workload = workload;
    this.progress = progress;
    this.cancellation = cancellation;
    this.sites = new Sites(plan, workload, rig.generator(), progress, cancellation);
  }

  /** Once the backends have passed inspection, there is a result in {@code out} however it ends. */
  public Result run(Path out, boolean reload, String version) {
    ResultFolder.requireUnused(out);
    Result blank = Journal.blank(plan, workload, reload, version);
    preflight(blank);
    try (ResultFolder folder = ResultFolder.create(out)) {
      return carryOut(new Journal(folder, blank));
    }
  }

  /** Goes on from the last finished step of a run that was cut short. */
  public Result resume(Path directory) {
    Result saved = ResultFolder.read(directory);
    Study rest =
        new Study(Resumption.match(plan, saved, directory), workload, rig, progress, cancellation);
    if (saved.status() == Result.Status.COMPLETE) {
      progress.note("That run is complete, so there is nothing to resume.");
      return saved;
    }
    try (ResultFolder folder = ResultFolder.reopen(directory)) {
      rest.preflight(saved);
      return rest.carryOut(new Journal(folder, ResultFolder.read(directory)));
    }
  }

  private void preflight(Result soFar) {
    List<String> unfinished =
        soFar.backends().stream()
            .filter(backend -> !backend.runs().stream().allMatch(Run::finished))
            .map(BackendResult::name)
            .toList();
    plan.backends().stream()
        .filter(backend -> unfinished.contains(backend.name()))
        .forEach(backend -> Probing.inspect(backend, rig));
    sites.preflight(
        backend -> unfinished.contains(backend.name()),
        site -> {
          site.requireConnections();
          boolean reload = soFar.reload() || plan.reload();
          if (site.inspectForLoad(reload).state() == Dataset.State.COMPLETE && !reload) {
            site.dataset().review();
          }
        });
  }

  private Result carryOut(Journal journal) {
    Result.Status status = Result.Status.FAILED;
    try {
      status = takeTurns(journal);
    } catch (Cancellation.CancelledException e) {
      reportSuppressed(e);
      status = Result.Status.INTERRUPTED;
    } finally {
      journal.end(status);
    }
    journal
        .staleViews()
        .forEach(
            view ->
                progress.note(
                    "warning: "
                        + view
                        + " could not be replaced, as when another program has it open, and lacks steps that "
                        + ResultFolder.RESULT
                        + " has"));
    return journal.result();
  }

  /** Repeats are interleaved, so that a slow hour falls on every backend alike. */
  private Result.Status takeTurns(Journal journal) {
    Result.Status status = Result.Status.COMPLETE;
    List<Journal.Turn> turns =
        IntStream.rangeClosed(1, plan.repeats())
            .boxed()
            .flatMap(
                repeat ->
                    IntStream.range(0, plan.backends().size())
                        .mapToObj(position -> new Journal.Turn(position, repeat)))
            .filter(turn -> !journal.run(turn).finished())
            .toList();
    for (Journal.Turn turn : turns) {
      try {
        sites.visit(
            plan.backends().get(turn.position()),
            "prepare the run",
            site -> take(turn, site, journal));
        journal.update(turn, run -> run.ended(null));
      } catch (BackendException e) {
        reportSuppressed(e);
        // The failure of a statement that was cancelled on request is no news.
        if (cancellation.requested() && !Hook.failedToCleanUp(e)) {
          return Result.Status.INTERRUPTED;
        }
        progress.note("error: " + e.getMessage());
        journal.update(turn, run -> run.ended(e.reason()));
        status = Result.Status.FAILED;
        // One backend's trouble need not cost the night, unless it may have left the next on the
        // wrong storage.
        if (Hook.failedToCleanUp(e)) {
          break;
        }
      }
    }
    return status;
  }

  /** An {@code after} command that failed on the way out of something else. */
  private void reportSuppressed(RuntimeException error) {
    Arrays.stream(error.getSuppressed())
        .forEach(also -> progress.note("error: " + also.getMessage()));
  }

  private void take(Journal.Turn turn, Site site, Journal journal) throws SQLException {
    boolean resumed = !journal.steps(turn).isEmpty();
    Bookkeeper bookkeeper = new Bookkeeper(site, workload, journal, turn, cancellation);
    bookkeeper.closeEarlier();
    if (resumed) {
      Resumption.requireSame(site, requireNonNull(journal.run(turn).setup()));
    }
    site.requireConnections();
    Probe earlier = journal.run(turn).probe();
    // Before the load, whose last writes would still be on their way to the storage.
    if (turn.repeat() == 1 && (earlier == null || !earlier.complete())) {
      new Probing(progress, cancellation)
          .run(site.backend(), rig, probe -> journal.update(turn, run -> run.withProbe(probe)));
    }
    boolean reload =
        !resumed && (plan.reload() || (journal.result().reload() && turn.repeat() == 1));
    progress.note(
        site.backend().name()
            + ": "
            + sites.ensureLoaded(site, reload)
            + (plan.repeats() > 1 ? ", for repeat " + turn.repeat() + " of " + plan.repeats() : "")
            + (resumed ? "; going on after step " + journal.history(turn).all().size() : ""));

    site.link().giveUpAfter(SHORT_STATEMENTS);
    site.dataset().prepare();
    Run.Setup setup = site.describe(rig.generator().agents());
    if (!resumed) {
      journal.update(turn, run -> run.withSetup(setup));
    }
    Optional<Duration> checkpoints = site.database().dialect().checkpointInterval(site.link());
    bookkeeper.open();
    try (Observatory observatory = site.observe(plan, rig)) {
      new BackendRun(
              plan, workload.mix(), journal, turn, bookkeeper, observatory, progress, cancellation)
          .ramp(rig.generator(), setup.embedded(), checkpoints);
    }
    bookkeeper.close();
  }
}
