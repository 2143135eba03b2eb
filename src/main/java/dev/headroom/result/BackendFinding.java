package dev.headroom.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/** What {@link Findings} reads from a backend's runs. These are grave unless they say otherwise. */
public sealed interface BackendFinding extends Finding {
  @Override
  default Severity severity() {
    return Severity.GRAVE;
  }

  @JsonTypeName("lost-commits")
  record LostCommits(String transaction, long lost, long acknowledged) implements BackendFinding {
    @Override
    public String message() {
      return "LOST COMMITS: at least "
          + Figures.count(lost)
          + " of "
          + Figures.count(acknowledged)
          + " acknowledged "
          + transaction
          + " transactions are not in the database; look for a crash in its log, and at its durability settings";
    }
  }

  @JsonTypeName("unexplained-commits")
  record UnexplainedCommits(String transaction, long unexplained) implements BackendFinding {
    @Override
    public String message() {
      return "the database holds "
          + Figures.count(unexplained)
          + " more "
          + transaction
          + " transactions than were sent, so something else was writing to it";
    }
  }

  @JsonTypeName("run-failed")
  record RunFailed(String error) implements BackendFinding {
    @Override
    public String message() {
      return "the run failed: " + error;
    }
  }

  @JsonTypeName("no-cutoff")
  record NoCutoff() implements BackendFinding {
    @Override
    public String message() {
      return "no cutoff was found, so it is in no comparison";
    }
  }

  @JsonTypeName("not-durable")
  record NotDurable(String setting, String value) implements BackendFinding {
    @Override
    public String message() {
      return "with " + setting + " = " + value + ", a commit does not wait for the storage";
    }
  }

  @JsonTypeName("embedded")
  record Embedded() implements BackendFinding {
    @Override
    public String message() {
      return "an embedded engine shows the method, and does not measure storage";
    }
  }

  @JsonTypeName("pooler")
  record Pooler() implements BackendFinding {
    @Override
    public String message() {
      return "a pooler is in between, so the cutoff is that of both, and may be below the storage's";
    }
  }

  /** The sizes are null if the server does not tell them. */
  @JsonTypeName("data-in-memory")
  record DataInMemory(Sign sign, @Nullable Long dataBytes, @Nullable Long cacheBytes)
      implements BackendFinding {
    public enum Sign {
      SIZES,
      FEW_READS,
      FILE_CACHE
    }

    @Override
    public String message() {
      return switch (sign) {
            case SIZES ->
                "the data ("
                    + Figures.bytes((double) requireNonNull(dataBytes))
                    + ") fits in the server's memory ("
                    + Figures.bytes((double) requireNonNull(cacheBytes))
                    + ")";
            case FEW_READS ->
                "the data in use fits in the server's memory, to judge by how little it read";
            case FILE_CACHE ->
                "the data in use fits in the memory of the server's host, whose file cache served its reads";
          }
          + ", so the storage is hardly tested; load more data, or give the server less memory";
    }
  }

  @JsonTypeName("passed-above")
  record PassedAbove(int users) implements BackendFinding {
    @Override
    public String message() {
      return "a window passed with "
          + Figures.count(users)
          + " users, above the cutoff's interval, so the server's speed varies and that interval is too narrow; run it again with a hold (ramp.hold)";
    }
  }

  @JsonTypeName("not-storage")
  record NotStorage(Bottleneck.Cause cause) implements BackendFinding {
    @Override
    public String message() {
      return "the limit was "
          + cause.title()
          + (cause == Bottleneck.Cause.LOCKS
              ? ", which slow storage prolongs but does not cause; spread the load over more data"
              : ", so the storage may have more to give");
    }
  }

  /** {@code connections} are those of the agent that had the fewest. */
  @JsonTypeName("small-pools")
  record SmallPools(int connections) implements BackendFinding {
    @Override
    public String message() {
      return "agents with under "
          + Audit.Agent.ENOUGH_CONNECTIONS
          + " connections each make many small queues of the pool, which can lower the cutoff by a tenth; raise `connections`";
    }
  }

  @JsonTypeName("invalid-windows")
  record InvalidWindows(int invalid, int windows, String reason) implements BackendFinding {
    @Override
    public Severity severity() {
      return Severity.CAUTION;
    }

    @Override
    public String message() {
      return "the answer leaves out "
          + invalid
          + " of the hold's "
          + windows
          + " windows; in the last of them, "
          + reason;
    }
  }

  @JsonTypeName("not-held")
  record NotHeld() implements BackendFinding {
    @Override
    public Severity severity() {
      return Severity.CAUTION;
    }

    @Override
    public String message() {
      return "the load was not held, so the figures rest on short steps, and the next run may fall outside them; to hold it, set ramp.hold to a duration such as 30m";
    }
  }

  @JsonTypeName("held")
  record Held(long seconds) implements BackendFinding {
    @Override
    public Severity severity() {
      return Severity.NOTE;
    }

    @Override
    public String message() {
      return "the load was held for "
          + Figures.time(seconds)
          + " without a break; burst credits or a cache that last longer would not show";
    }
  }
}
