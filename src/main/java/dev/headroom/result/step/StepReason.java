package dev.headroom.result.step;

import static dev.headroom.text.Figures.millis;
import static dev.headroom.text.Figures.number;
import static dev.headroom.text.Figures.percent;

import dev.headroom.config.model.Limit;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.Failure;
import dev.headroom.text.Figures;
import org.jspecify.annotations.Nullable;

/** Why a step is not under the limits. */
public sealed interface StepReason {
  String message();

  /** A file keeps only the words. */
  record Saved(String message) implements StepReason {}

  enum Plain implements StepReason {
    STALLED,
    TOO_FEW,
    OVER_CAPACITY,
    LAG_UNKNOWN;

    @Override
    public String message() {
      return switch (this) {
        case STALLED -> "stalled: a transaction waited through the whole window";
        case TOO_FEW -> "there were too few transactions to judge; measure for longer";
        case OVER_CAPACITY -> "the rate is above the throughput of the overloaded steps";
        case LAG_UNKNOWN -> "a replica's lag could not be read, so max-lag cannot be judged";
      };
    }
  }

  /** The response time is over a limit, or its interval reaches to both sides. */
  record Slow(Limit limit, Estimate ms) implements StepReason {
    @Override
    public String message() {
      return ms.low() > limit.limitMs()
          ? "%s %s is over the limit".formatted(limit.label(), millis(ms.value()))
          : "%s %s to %s straddles the limit"
              .formatted(limit.label(), number(ms.low()), millis(ms.high()));
    }
  }

  /** {@code type} is null where the share is of several types. */
  record Failing(double share, @Nullable String type, String error) implements StepReason {
    @Override
    public String message() {
      return percent(share) + (type == null ? "" : " of " + type) + " failed, mostly: " + error;
    }
  }

  record ReplicaBehind(Telemetry.Lag lag) implements StepReason {
    @Override
    public String message() {
      return "a replica was %s s behind%s"
          .formatted(number(lag.maxSeconds()), lag.growing() ? ", and kept falling behind" : "");
    }
  }

  record QueueGrowing(long transactions) implements StepReason {
    @Override
    public String message() {
      return "the queue was still growing, by " + Figures.count(transactions) + " transactions";
    }
  }

  /**
   * A generator could not carry its load, so the step says nothing of the database.
   *
   * @param who the generator, an agent or the fleet
   * @param figure a share, or milliseconds
   * @param detail the error, the metric, or the others' time
   */
  record GeneratorFault(String who, Kind kind, double figure, String detail) implements StepReason {
    public enum Kind {
      LOST,
      OUT_OF_MEMORY,
      COLLECTING,
      LATE,
      IDLE,
      FROZEN,
      CPU,
      FAILED_ALONE,
      SLOW_ALONE
    }

    @Override
    public String message() {
      String memory = "; " + Failure.OUT_OF_MEMORY.remedy();
      String alone = " did not reach the database as the others did: ";
      return who
          + switch (kind) {
            case LOST -> " was lost (" + detail + "), so the step is taken again by the rest";
            case OUT_OF_MEMORY -> " ran out of memory" + memory;
            case COLLECTING -> " spent " + percent(figure) + " of the time freeing memory" + memory;
            case LATE -> " fell behind: its " + detail + " lag was " + millis(figure);
            case IDLE ->
                " fell behind: it left connections idle %s of the time while users waited"
                    .formatted(percent(figure));
            case FROZEN -> " was frozen for " + millis(figure);
            case CPU -> " itself used " + percent(figure) + " of its cores";
            case FAILED_ALONE ->
                alone + percent(figure) + " of its transactions ended in: " + detail;
            case SLOW_ALONE -> alone + "an answer took " + millis(figure) + " against " + detail;
          };
    }
  }
}
