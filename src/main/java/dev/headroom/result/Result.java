package dev.headroom.result;

import dev.headroom.plan.Identity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything known about a run so far.
 *
 * @param headroom the version that wrote it
 * @param reload whether the run was started with {@code --reload}
 * @param settings the workload's effective settings by path, without secrets
 */
public record Result(
    int format,
    Status status,
    String name,
    About about,
    String headroom,
    Instant started,
    boolean reload,
    Criterion criterion,
    WorkloadFacts workload,
    List<BackendResult> backends,
    Map<String, String> settings) {
  public static final int FORMAT = 1;

  public enum Status {
    RUNNING,
    COMPLETE,
    INTERRUPTED,
    FAILED
  }

  /** What the workload file says of the study as a whole. */
  public record About(
      @Nullable String description,
      String currency,
      double kwhPrice,
      @Nullable Integer targetUsers) {}

  /** What made a step too slow. */
  public record Criterion(String metric, String transaction, double limitMs) {
    /** Such as "mean" or "p99 new-order". */
    public String label() {
      return metric + (transaction.equals("all") ? "" : " " + transaction);
    }
  }

  /** {@code pauseSeconds} is the mean keying plus think time. */
  public record WorkloadFacts(double pauseSeconds, String disclaimer, List<String> deviations) {}

  public Result with(Status newStatus, List<BackendResult> newBackends) {
    return new Result(
        format,
        newStatus,
        name,
        about,
        headroom,
        started,
        reload,
        criterion,
        workload,
        newBackends,
        settings);
  }

  /** The paths of the settings whose meaning is not the same in all. */
  public static List<String> differingSettings(List<Result> results) {
    return Identity.differences(results.stream().map(Result::settings).toList());
  }

  /** Whether the run ended, and gave every backend an answer that can be relied on. */
  public boolean trustworthy() {
    return status == Status.COMPLETE && backends.stream().allMatch(BackendResult::trustworthy);
  }
}
