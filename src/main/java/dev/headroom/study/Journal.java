package dev.headroom.study;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.plan.CutoffRule;
import dev.headroom.plan.Plan;
import dev.headroom.report.Report;
import dev.headroom.report.StepsCsv;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Change;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Given;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.IntervalLog;
import dev.headroom.result.Result;
import dev.headroom.result.ResultFolder;
import dev.headroom.result.Rounding;
import dev.headroom.result.Run;
import dev.headroom.result.SaveException;
import dev.headroom.result.Saved;
import dev.headroom.result.Step;
import dev.headroom.search.History;
import dev.headroom.workload.Workload;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The result so far. Every change is on disk before it returns. */
final class Journal {
  /** One backend's place in the plan, and which repeat of it. */
  record Turn(int position, int repeat) {}

  private final ResultFolder folder;
  private Result result;
  private final Set<String> staleViews = new TreeSet<>();

  Journal(ResultFolder folder, Result start) {
    this.folder = folder;
    this.result = start;
    save(start.with(Result.Status.RUNNING, start.backends()));
  }

  static Result blank(Plan plan, Workload workload, boolean reload, String version) {
    CutoffRule rule = plan.cutoff();
    return new Result(
        Result.FORMAT,
        Result.Status.RUNNING,
        plan.name(),
        new Result.About(
            plan.about().description(),
            plan.about().currency(),
            plan.about().kwhPrice(),
            plan.about().targetUsers()),
        version,
        Instant.now().truncatedTo(ChronoUnit.SECONDS),
        reload,
        new Result.Criterion(
            rule.metric().toString(),
            requireNonNullElse(rule.transaction(), "all"),
            rule.limitMs()),
        new Result.WorkloadFacts(
            Rounding.fine(workload.mix().pauseSeconds()),
            workload.disclaimer(),
            workload.deviations()),
        plan.backends().stream()
            .map(
                backend ->
                    BackendResult.pending(
                        backend.name(), Given.of(backend.facts()), plan.repeats()))
            .toList(),
        plan.settings());
  }

  Result result() {
    return result;
  }

  Run run(Turn turn) {
    return backend(turn).run(turn.repeat());
  }

  List<Step> steps(Turn turn) {
    return backend(turn).stepsOf(turn.repeat());
  }

  History history(Turn turn) {
    return new History(steps(turn), backend(turn).windowsOf(turn.repeat()));
  }

  IntervalLog intervalLog(Turn turn, List<String> types) {
    return new IntervalLog(
        folder, turn.position(), backend(turn).name(), turn.repeat(), types, result.started());
  }

  void update(Turn turn, UnaryOperator<Run> change) {
    record(turn, null, null, change.apply(run(turn)));
  }

  void addStep(Turn turn, Step step, Cutoff standing) {
    record(turn, step, null, run(turn).withCutoff(standing));
  }

  void addWindow(Turn turn, HoldWindow window, Cutoff standing) {
    record(turn, null, window, run(turn).withCutoff(standing));
  }

  void end(Result.Status status) {
    save(result.with(status, result.backends()));
    folder.replace(Report.HTML_FILE, new Report(List.of(folder.contents(result.name()))).html());
  }

  private BackendResult backend(Turn turn) {
    return result.backends().get(turn.position());
  }

  private void record(Turn turn, @Nullable Step step, @Nullable HoldWindow window, Run run) {
    Change change = new Change(turn.position(), backend(turn).measurements(), step, window, run);
    result = change.applyTo(result);
    if (folder.record(change)) {
      save(result);
    }
  }

  private void save(Result changed) {
    result = changed;
    folder.save(result);
    refresh("steps.csv", StepsCsv.render(result));
    refresh(Report.MARKDOWN_FILE, new Report(List.of(Saved.of(result))).markdown());
  }

  /**
   * On Windows, a file that is open in a spreadsheet cannot be replaced. That must not end a run.
   */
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
