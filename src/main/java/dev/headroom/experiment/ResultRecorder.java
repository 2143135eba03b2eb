package dev.headroom.experiment;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.Engines;
import dev.headroom.report.Document;
import dev.headroom.report.Report;
import dev.headroom.report.StepsCsv;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Result;
import dev.headroom.result.Rounding;
import dev.headroom.result.Run;
import dev.headroom.result.SavedResult;
import dev.headroom.result.Step;
import dev.headroom.search.History;
import dev.headroom.sql.Statement;
import dev.headroom.store.ChangeLogEntry;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.SaveException;
import dev.headroom.store.SecondLog;
import dev.headroom.workload.Workload;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result so far. Every change is on disk before it returns. */
final class ResultRecorder {
  /** One backend's place in the plan, and which repeat of it. */
  record RunId(int position, int repeat) {}

  private final ResultFolder folder;
  private Result result;
  private final Set<String> staleViews = new TreeSet<>();

  ResultRecorder(ResultFolder folder, Result start) {
    this.folder = folder;
    this.result = start;
    save(start.with(Result.Status.RUNNING, start.backends()));
  }

  /** As the first backend's engine splits them. */
  private static @Nullable List<Result.StatementFacts> statements(Plan plan, Workload workload) {
    return plan.workload() instanceof CustomPlan custom
        ? workload.script(Engines.of(plan.backends().get(0))).sources().stream()
            .map(
                source ->
                    new Result.StatementFacts(
                        source.transaction(),
                        source.name(),
                        Sql.brief(source.place()),
                        custom.saveSql()
                            ? plan.redact(
                                source.sql().stream()
                                    .map(Statement::text)
                                    .collect(Collectors.joining(";\n")))
                            : null))
            .toList()
        : null;
  }

  static Result blank(Plan plan, Workload workload, boolean reload, String version) {

    return new Result(
        Result.FORMAT,
        Result.Status.RUNNING,
        plan.name(),
        plan.about(),
        version,
        Instant.now().truncatedTo(ChronoUnit.SECONDS),
        reload,
        plan.cutoff().limits(),
        new Result.WorkloadFacts(
            Rounding.fine(workload.mix().pauseSeconds()),
            workload.disclaimer(),
            workload.deviations(),
            statements(plan, workload)),
        plan.backends().stream()
            .map(
                backend ->
                    BackendResult.pending(
                        backend.name(), backend.facts(), plan.ramp().by(), plan.repeats()))
            .toList(),
        plan.settings());
  }

  Result result() {
    return result;
  }

  Run run(RunId runId) {
    return backend(runId).run(runId.repeat());
  }

  /** Repeats are interleaved, so that a slow hour falls on every backend alike. */
  List<RunId> pending() {
    int backends = result.backends().size();
    return IntStream.range(0, backends * result.backends().get(0).runs().size())
        .mapToObj(index -> new RunId(index % backends, index / backends + 1))
        .filter(runId -> !run(runId).finished())
        .toList();
  }

  List<Step> steps(RunId runId) {
    return backend(runId).stepsOf(runId.repeat());
  }

  History history(RunId runId) {
    return new History(steps(runId), backend(runId).windowsOf(runId.repeat()));
  }

  SecondLog secondLog(RunId runId, List<String> types) {
    return new SecondLog(
        folder, runId.position(), backend(runId).name(), runId.repeat(), types, result.started());
  }

  void update(RunId runId, UnaryOperator<Run> change) {
    record(runId, null, null, change.apply(run(runId)));
  }

  void addStep(RunId runId, Step step, Cutoff standing) {
    record(runId, step, null, run(runId).withCutoff(standing));
  }

  void addWindow(RunId runId, HoldWindow window, Cutoff standing) {
    record(runId, null, window, run(runId).withCutoff(standing));
  }

  void end(Result.Status status) {
    save(result.with(status, result.backends()));
    folder.replace(Report.HTML_FILE, Document.of(folder.contents(result.name())).html());
  }

  private BackendResult backend(RunId runId) {
    return result.backends().get(runId.position());
  }

  private void record(RunId runId, @Nullable Step step, @Nullable HoldWindow window, Run run) {
    ChangeLogEntry change =
        new ChangeLogEntry(runId.position(), backend(runId).measurements(), step, window, run);
    result = change.applyTo(result);
    if (folder.record(change)) {
      save(result);
    }
  }

  private void save(Result changed) {
    result = changed;
    folder.save(result);
    refresh(StepsCsv.FILE, StepsCsv.render(result));
    refresh(Report.MARKDOWN_FILE, Document.of(SavedResult.of(result)).markdown());
  }

  /** Windows cannot replace a file that is open in a spreadsheet. That must not end a run. */
  private void refresh(String view, String text) {
    try {
      folder.replace(view, text);
      staleViews.remove(view);
    } catch (SaveException e) {
      staleViews.add(view);
    }
  }

  /** The files that lack the latest steps. */
  Set<String> staleViews() {
    return staleViews;
  }
}
