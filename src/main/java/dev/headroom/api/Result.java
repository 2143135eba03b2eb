package dev.headroom.api;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.analysis.gate.Comparison;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.loadmodel.Load;
import dev.headroom.report.Document;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ResultFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run that has been saved. */
public final class Result {
  private final Path folder;
  private final dev.headroom.result.Result result;

  Result(Path folder, dev.headroom.result.Result result) {
    this.folder = folder;
    this.result = result;
  }

  /** Reads the folder of a run, also one of an earlier release. */
  public static Result read(Path folder) {
    return new Result(folder, HeadroomException.explaining(() -> ResultFolder.read(folder)));
  }

  /** Where it is saved. */
  public Path folder() {
    return folder;
  }

  /** The page to open in a browser. */
  public Path report() {
    return folder.resolve(Document.HTML_FILE).toAbsolutePath();
  }

  /** False if it was cancelled, or a backend failed. */
  public boolean isComplete() {
    return result.status() == dev.headroom.result.Result.Status.COMPLETE;
  }

  /** In the workload's order. */
  public List<BackendResult> backends() {
    return Assessment.of(saved()).stream().map(BackendResult::new).toList();
  }

  /**
   * Whether every backend serves so many users; or in a run by rate, so many transactions per
   * second.
   */
  public Verdict serves(double load) {
    Load least = result.by().of(result.by().hasUsers() ? Math.ceil(load) : load);
    return new Verdict(Gates.of(result).serving(least));
  }

  /**
   * Whether no backend is worse than in the base, as the command {@code compare} tells.
   *
   * @param maxDrop a fraction, such as 0.1 for 10%
   */
  public Verdict comparedWith(Result base, double maxDrop) {
    if (!(maxDrop >= 0 && maxDrop < 1)) {
      throw new HeadroomException("maxDrop is a fraction below 1; write 0.1 for 10%");
    }
    return new Verdict(
        Comparison.of(base.saved(), saved()).gates(Optional.of(maxDrop), Gate.Proof.USUAL));
  }

  private SavedResult saved() {
    return new SavedResult(folder.toString(), result, Map.of());
  }

  /** The answer as the command line prints it. */
  @Override
  public String toString() {
    return Document.of(saved()).terminal();
  }
}
