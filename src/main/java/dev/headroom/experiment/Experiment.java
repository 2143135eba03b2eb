package dev.headroom.experiment;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.PlanRules;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.custom.KeySample;
import dev.headroom.db.BackendException;
import dev.headroom.db.PrimaryWatch;
import dev.headroom.experiment.ResultRecorder.RunId;
import dev.headroom.generator.Job;
import dev.headroom.jvm.Release;
import dev.headroom.metrics.SecondListener;
import dev.headroom.probe.ProbeException;
import dev.headroom.remote.AgentException;
import dev.headroom.remote.Machines;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Probe;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.store.Destination;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.SaveException;
import dev.headroom.telemetry.TelemetryCollector;
import dev.headroom.text.BadInputException;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The commands {@code run} and {@code drill}: each backend in turn, from its data to its ledger.
 */
public record Experiment(
    Plan plan,
    Workload workload,
    Machines machines,
    Progress progress,
    SecondListener seconds,
    Cancellation cancellation) {
  /** Once the data is loaded, nothing that is left to prepare should take as long. */
  private static final Duration SHORT_STATEMENTS = Duration.ofMinutes(1);

  /** Once the backends have passed inspection, there is a result in {@code out} however it ends. */
  public Result run(Destination out, boolean reload, Map<String, String> otherFiles) {
    return begin(out, ResultRecorder.blank(plan, workload, reload, Release.VERSION), otherFiles);
  }

  /** The same with the plan's drill in place of the search. */
  public Result drill(Destination out, boolean reload) {
    if (plan.drill() == null) {
      throw new BadInputException(
          "the workload has no drill; add one, such as `drill: {users: 500, events: [{name: failover, at: 1m, run: ./failover.sh}]}`");
    }
    return begin(
        out, ResultRecorder.blank(plan, workload, reload, Release.VERSION).asDrill(), Map.of());
  }

  private Result begin(Destination out, Result blank, Map<String, String> otherFiles) {
    out.requireUnused();
    SharedUse sharing = new SharedUse();
    preflight(blank, sharing);
    try (ResultFolder folder = out.create()) {
      otherFiles.forEach(folder::replace);
      return carryOut(new ResultRecorder(folder, blank), sharing);
    }
  }

  /** Goes on from the last finished step of a run that was cut short. */
  public Result resume(Path directory) {
    Result saved = ResultFolder.read(directory);
    if (saved.isDrill()) {
      throw new BadInputException(
          directory + " holds a drill, which cannot be resumed; run `drill` again");
    }
    Experiment rest =
        new Experiment(
            Resumption.match(plan, saved, directory),
            workload,
            machines,
            progress,
            seconds,
            cancellation);
    if (saved.status() == Result.Status.COMPLETE) {
      progress.note("That run is complete, so there is nothing to resume.");
      return saved;
    }
    try (ResultFolder folder = ResultFolder.reopen(directory)) {
      SharedUse sharing = new SharedUse();
      rest.preflight(saved, sharing);
      return rest.carryOut(new ResultRecorder(folder, ResultFolder.read(directory)), sharing);
    }
  }

  private void preflight(Result soFar, SharedUse sharing) {
    List<String> unfinished =
        soFar.backends().stream()
            .filter(backend -> !backend.runs().stream().allMatch(Run::finished))
            .map(BackendResult::name)
            .toList();
    plan.backends().stream()
        .filter(backend -> unfinished.contains(backend.name()))
        .forEach(backend -> Probing.inspect(backend, machines));
    manager()
        .preflight(
            backend -> unfinished.contains(backend.name()),
            connected -> {
              connected.requireConnections();
              new Replicas(connected, plan, workload).requireReachable();
              boolean reload = soFar.reload() || plan.reload();
              Dataset.Contents contents = connected.inspectForLoad(reload);
              sharing.requireFreeToRun(connected, reload);
              if (contents.state() == Dataset.State.COMPLETE && !reload) {
                connected.dataset().review();
              } else {
                new LoadSpace(connected).requireRoom(workload, contents);
              }
            });
  }

  private Result carryOut(ResultRecorder recorder, SharedUse sharing) {
    Result.Status status = Result.Status.FAILED;
    try {
      status = runAll(recorder, sharing);
    } catch (Cancellation.CancelledException e) {
      reportSuppressed(e);
      status = Result.Status.INTERRUPTED;
    } finally {
      recorder.end(status);
    }
    for (String view : recorder.staleViews()) {
      progress.note(
          "warning: %s could not be replaced, as when another program has it open, and lacks steps that %s has"
              .formatted(view, ResultFolder.RESULT));
    }
    return recorder.result();
  }

  private Result.Status runAll(ResultRecorder recorder, SharedUse sharing) {
    Result.Status status = Result.Status.COMPLETE;

    for (RunId runId : recorder.pending()) {
      try {
        manager()
            .visit(
                plan.backends().get(runId.position()),
                "prepare the run",
                connected -> {
                  sharing.requireFreeToRun(connected, reloads(runId, recorder));
                  runOne(runId, connected, recorder);
                });
        recorder.update(runId, run -> run.ended(null));
      } catch (BackendException e) {
        reportSuppressed(e);
        // The failure of a statement that was cancelled on request is no news.
        if (cancellation.requested() && !ShellCommand.failedToCleanUp(e)) {
          return Result.Status.INTERRUPTED;
        }
        progress.note("error: " + e.getMessage());
        recorder.update(runId, run -> run.ended(e.reason()));
        status = Result.Status.FAILED;
        // The other backends still run, unless they may now be on the wrong storage.
        if (ShellCommand.failedToCleanUp(e)) {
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

  @SuppressWarnings("try") // The watch is there to be closed.
  private void runOne(RunId runId, ConnectedBackend connected, ResultRecorder recorder)
      throws SQLException {
    boolean resumed = !recorder.steps(runId).isEmpty();
    LedgerCheck ledger = new LedgerCheck(connected, workload, recorder, runId, cancellation);
    ledger.closeEarlier();
    if (resumed) {
      Resumption.requireSame(connected, requireNonNull(recorder.run(runId).setup()));
    }
    connected.requireConnections();
    Probe earlier = recorder.run(runId).probe();
    // Before the load, whose last writes would still be on their way to the storage.
    if (runId.repeat() == 1 && (earlier == null || !earlier.complete())) {
      new Probing(progress, cancellation)
          .run(
              connected.backend(),
              machines,
              probe -> recorder.update(runId, run -> run.withProbe(probe)));
    }
    try (RunLock lock = new RunLock(connected.database())) {
      connected
          .locks()
          .exclusively(
              progress,
              cancellation,
              () -> {
                prepareData(runId, connected, recorder);
                lock.take(connected);
              });
      new Replicas(connected, plan, workload).awaitData(progress, cancellation);
      Run.Setup setup = connected.describe(machines.generator().agents());
      if (!resumed) {
        PlanRules rules = new PlanRules(plan, workload.mix().pauseSeconds());
        recorder.update(
            runId,
            run ->
                run.withSetup(setup)
                    .withFindings(rules.ofWorkload())
                    .withFindings(rules.of(connected.backend())));
      }
      Job job = Job.of(plan, connected.backend()).withKeys(sampleKeys(runId, connected, recorder));
      ledger.open();
      boolean drill = recorder.result().isDrill();
      // The ledger is counted on the server that is the primary by then.
      try (PrimaryWatch watch = drill ? connected.database().followPrimary() : null) {
        try (TelemetryCollector telemetry = connected.observe(plan, workload, machines, drill)) {
          RunObserver.Parts parts =
              new RunObserver.Parts(
                  plan,
                  workload.mix(),
                  recorder,
                  runId,
                  ledger,
                  lock,
                  telemetry,
                  progress,
                  seconds,
                  cancellation);
          if (drill) {
            new DrillRun(parts, setup.embedded()).hold(machines.generator(), job);
          } else {
            new BackendRun(parts)
                .ramp(machines.generator(), job, setup.embedded(), setup.checkpoints());
          }
        }
        ledger.close();
      }
    }
  }

  private static Map<String, KeySample> sampleKeys(
      RunId runId, ConnectedBackend connected, ResultRecorder recorder) throws SQLException {
    Map<String, KeySample> keys = connected.dataset().sampleKeys();
    if (recorder.steps(runId).isEmpty()) {
      recorder.update(runId, run -> run.withFindings(PlanRules.of(keys.values())));
    }
    return keys;
  }

  private void prepareData(RunId runId, ConnectedBackend connected, ResultRecorder recorder)
      throws SQLException {
    boolean resumed = !recorder.steps(runId).isEmpty();
    progress.note(
        connected.backend().name()
            + ": "
            + manager().ensureLoaded(connected, reloads(runId, recorder))
            + (plan.repeats() > 1 ? ", for repeat " + runId.repeat() + " of " + plan.repeats() : "")
            + (resumed ? "; continuing after step " + recorder.history(runId).all().size() : ""));
    connected.connection().giveUpAfter(SHORT_STATEMENTS);
    connected.dataset().prepare();
  }

  private boolean reloads(RunId runId, ResultRecorder recorder) {
    return recorder.steps(runId).isEmpty()
        && (plan.reload() || (recorder.result().reload() && runId.repeat() == 1));
  }

  private BackendManager manager() {
    return new BackendManager(plan, workload, machines.generator(), progress, cancellation);
  }

  /** Whether its message names the cause and the remedy. Any other error is a fault in Headroom. */
  public static boolean isExplained(Throwable error) {
    return error instanceof BadInputException
        || error instanceof BackendException
        || error instanceof SaveException
        || error instanceof AgentException
        || error instanceof ProbeException;
  }
}
