package dev.headroom.result;

import dev.headroom.config.model.Metric;
import dev.headroom.config.model.Plan;
import java.time.Instant;
import java.util.List;
import java.util.Map;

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
    Plan.About about,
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

  /** What made a step too slow. */
  public record Criterion(String metric, String transaction, double limitMs) {
    public boolean isMeanOfAll() {
      return metric.equals(Metric.MEAN.toString()) && transaction.equals("all");
    }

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
}
