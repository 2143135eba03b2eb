package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Load;
import dev.headroom.result.Audit;
import dev.headroom.result.Finding;
import dev.headroom.text.Figures;
import org.jspecify.annotations.Nullable;

/** What {@link FindingRules} reads from a backend's runs. */
public sealed interface BackendFinding extends Finding {

  @Kind(code = "lost-commits", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record LostCommits(String transaction, long lost, long acknowledged) implements BackendFinding {
    @Override
    public String message() {
      return "LOST COMMITS: at least %s%s acknowledged %s transactions are not in the database; look for a crash in its log, and at its durability settings"
          .formatted(
              Figures.count(lost),
              lost > acknowledged ? "" : " of " + Figures.count(acknowledged),
              transaction);
    }
  }

  @Kind(code = "unexplained-commits", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record UnexplainedCommits(String transaction, long unexplained) implements BackendFinding {
    @Override
    public String message() {
      return "the database holds %s more %s transactions than were sent, so something else was writing to it"
          .formatted(Figures.count(unexplained), transaction);
    }
  }

  @Kind(code = "run-failed", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record RunFailed(String error) implements BackendFinding {
    @Override
    public String message() {
      return "the run failed: " + error;
    }
  }

  @Kind(code = "no-cutoff", severity = Severity.GRAVE, effect = Effect.FAILS_RUN)
  record NoCutoff() implements BackendFinding {
    @Override
    public String message() {
      return "no cutoff was found, so it is in no comparison";
    }
  }

  @Kind(code = "not-durable", severity = Severity.GRAVE)
  record NotDurable(String setting, String value) implements BackendFinding {
    @Override
    public String message() {
      return "with " + setting + " = " + value + ", a commit does not wait for the storage";
    }
  }

  @Kind(code = "embedded", severity = Severity.GRAVE)
  record Embedded() implements BackendFinding {
    @Override
    public String message() {
      return "an embedded engine shows the method, and does not measure storage";
    }
  }

  @Kind(code = "pooler", severity = Severity.GRAVE)
  record Pooler() implements BackendFinding {
    @Override
    public String message() {
      return "a pooler is in between, so the cutoff is that of both, and may be below the storage's";
    }
  }

  /** The sizes are null if the server does not tell them. */
  @Kind(code = "data-in-memory", severity = Severity.GRAVE)
  record DataInMemory(Sign sign, @Nullable Long dataBytes, @Nullable Long cacheBytes)
      implements BackendFinding {
    public enum Sign {
      SIZES,
      FEW_READS,
      FILE_CACHE
    }

    @Override
    public Finding rounded() {
      return new DataInMemory(sign, shown(dataBytes), shown(cacheBytes));
    }

    private @Nullable Long shown(@Nullable Long bytes) {
      return bytes == null || sign != Sign.SIZES ? null : Figures.roundBytes(bytes);
    }

    @Override
    public String message() {
      return switch (sign) {
            case SIZES ->
                "the data (%s) fits in the server's memory (%s)"
                    .formatted(
                        Figures.bytes((double) requireNonNull(dataBytes)),
                        Figures.bytes((double) requireNonNull(cacheBytes)));
            case FEW_READS ->
                "the data in use fits in the server's memory, to judge by how little it read";
            case FILE_CACHE ->
                "the data in use fits in the memory of the server's host, whose file cache served its reads";
          }
          + ", so the run says little about the storage; load more data, or give the server less memory";
    }
  }

  @Kind(code = "passed-above", severity = Severity.GRAVE)
  record PassedAbove(Load load) implements BackendFinding {
    @Override
    public String message() {
      return "a window passed with %s, above the cutoff's interval, so the server's speed varies and that interval is too narrow; run it again with a hold (ramp.hold)"
          .formatted(load);
    }
  }

  /** {@code growth} is in seconds a second. */
  @Kind(code = "lag-growing", severity = Severity.GRAVE, effect = Effect.BLOCKS_PASS)
  record LagGrowing(Load load, String replica, double growth) implements BackendFinding {
    @Override
    public String message() {
      return "at %s the replica %s kept falling behind, by %s s in each minute, so that load is not sustained; set cutoff.max-lag to find the load that it keeps up with"
          .formatted(load, replica, Figures.number(60 * growth));
    }
  }

  @Kind(code = "not-storage", severity = Severity.GRAVE)
  record NotStorage(Bottleneck.Cause cause) implements BackendFinding {
    @Override
    public String message() {
      return "the limit was "
          + cause.title()
          + (cause == Bottleneck.Cause.LOCKS
              ? ", which slow storage prolongs but does not cause; spread the load over more data"
              : ", so the storage may be able to serve more");
    }
  }

  @Kind(code = "busy-host", severity = Severity.GRAVE)
  record BusyHost(double cpu) implements BackendFinding {
    @Override
    public String message() {
      return "the server's host was %s busy at the limit, so a lack of CPU may have lowered the cutoff; stop other work there, or give it more cores"
          .formatted(Figures.wholePercent(cpu));
    }
  }

  /** {@code sessions} is their mean number. */
  @Kind(code = "other-sessions", severity = Severity.GRAVE)
  record OtherSessions(double sessions) implements BackendFinding {
    @Override
    public String message() {
      return "other sessions were busy on the server near the cutoff (%s on average), so it may serve more alone; run again when it is idle"
          .formatted(Figures.number(sessions));
    }
  }

  /** {@code connections} are those of the agent that had the fewest. */
  @Kind(code = "small-pools", severity = Severity.GRAVE)
  record SmallPools(int connections) implements BackendFinding {
    @Override
    public Finding rounded() {
      return new SmallPools(0);
    }

    @Override
    public String message() {
      return "agents with under %s connections each make many small queues of the pool, which can lower the cutoff by a tenth; raise `connections`"
          .formatted(Audit.Agent.ENOUGH_CONNECTIONS);
    }
  }

  @Kind(code = "invalid-windows", severity = Severity.CAUTION)
  record InvalidWindows(int invalid, int windows, String reason) implements BackendFinding {
    @Override
    public String message() {
      return "the answer leaves out %s of the hold's %s windows; in the last of them, %s"
          .formatted(invalid, windows, reason);
    }
  }

  @Kind(code = "not-held", severity = Severity.CAUTION)
  record NotHeld() implements BackendFinding {
    @Override
    public String message() {
      return "the load was not held, so the figures rest on short steps, and the next run may fall outside them; to hold it, set ramp.hold to a duration such as 30m";
    }
  }

  @Kind(code = "held", severity = Severity.NOTE)
  record Held(long seconds) implements BackendFinding {
    @Override
    public Finding rounded() {
      return new Held(Figures.roundTime(seconds));
    }

    @Override
    public String message() {
      return "the load was held for %s without a break; burst credits or a cache that last longer would not show"
          .formatted(Figures.time(seconds));
    }
  }

  @Kind(code = "varied-durability", severity = Severity.NOTE)
  record VariedDurability(String setting, String value) implements BackendFinding {
    @Override
    public String message() {
      return "with %s=%s, a crash can lose commits".formatted(setting, value);
    }
  }
}
