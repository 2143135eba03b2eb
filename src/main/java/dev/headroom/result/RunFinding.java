package dev.headroom.result;

import dev.headroom.config.model.Limit;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.List;

/** What was wrong with the conditions of a run. These are saved with it and read back. */
public sealed interface RunFinding extends Finding {
  /** One that a later release saved, under a code that this one lacks. */
  @Kind(code = "run-note", severity = Severity.CAUTION)
  record Text(String message) implements RunFinding {}

  @Kind(code = "another-run", severity = Severity.GRAVE, effect = Effect.VOIDS_GATES)
  record AnotherRun() implements RunFinding {
    @Override
    public String message() {
      return "another Headroom run was using this database at the same time, so each gets only a part of it; run one at a time";
    }
  }

  @Kind(code = "idle-warehouses", severity = Severity.GRAVE)
  record IdleWarehouses(int users, int warehouses) implements RunFinding {
    @Override
    public String message() {
      return "there are fewer users than warehouses (%s against %s), so part of the data stays idle and the rest may run from cache; raise the users, or lower tpcc.warehouses"
          .formatted(Figures.count(users), Figures.count(warehouses));
    }
  }

  @Kind(code = "cold-cache", severity = Severity.GRAVE)
  record ColdCache(long warmupSeconds, long neededHours) implements RunFinding {
    @Override
    public String message() {
      return "the first step is measured after only %s, with the cache still cold; set `first-warmup: %sh`"
          .formatted(Durations.show(Duration.ofSeconds(warmupSeconds)), neededHours);
    }
  }

  @Kind(code = "few-warehouses", severity = Severity.CAUTION)
  record FewWarehouses() implements RunFinding {
    @Override
    public String message() {
      return "with over ten connections per warehouse, row locks are likely to be the limit before storage is; add warehouses";
    }
  }

  @Kind(code = "short-warmup", severity = Severity.CAUTION)
  record ShortWarmup(long neededSeconds) implements RunFinding {
    @Override
    public String message() {
      return "ramp.warmup is shorter than twice a user's pause between transactions, so a queue may not have settled; set it to %s or more"
          .formatted(Durations.show(Duration.ofSeconds(neededSeconds)));
    }
  }

  @Kind(code = "used-data", severity = Severity.CAUTION)
  record UsedData() implements RunFinding {
    @Override
    public String message() {
      return "later repeats and variants start from the data that earlier ones left; set `reload: true` for the same start";
    }
  }

  @Kind(code = "ambiguous-dates", severity = Severity.CAUTION)
  record AmbiguousDates(String column) implements RunFinding {
    @Override
    public String message() {
      return "the dates in the CSV column %s can be read with the day or the month first, and are sent as they are; say which, as in csv(FILE, %s, dmy) or mdy"
          .formatted(column, column);
    }
  }

  @Kind(code = "default-scale", severity = Severity.CAUTION)
  record DefaultScale(String transaction) implements RunFinding {
    @Override
    public String message() {
      return "the script of %s uses :scale, which is 1, so it may touch only a part of the data; give the data's scale, as in `params: {scale: 100}`"
          .formatted(transaction);
    }
  }

  @Kind(code = "sampled-keys", severity = Severity.CAUTION)
  record SampledKeys(String place, long kept, long found) implements RunFinding {
    @Override
    public String message() {
      return "the query at %s found %s rows, and keys are drawn from %s of them, which may fit in the cache; for keys without gaps, use uniform()"
          .formatted(place, Figures.count(found), Figures.count(kept));
    }
  }

  @Kind(code = "numbers-or-text", severity = Severity.CAUTION)
  record NumbersOrText(String column, boolean sentAsNumbers) implements RunFinding {
    @Override
    public String message() {
      return "the CSV column %s may hold numbers or text, and this server does not tell which it wants, so it is sent as %s; say which, as in csv(FILE, %s, text), decimal-comma or decimal-point"
          .formatted(column, sentAsNumbers ? "numbers" : "text", column);
    }
  }

  @Kind(code = "judged-again", severity = Severity.NOTE)
  record JudgedAgain(List<Limit> measuredFor) implements RunFinding {
    @Override
    public String message() {
      return "these are saved steps, judged against other limits; they were chosen for "
          + measuredFor.stream().map(Limit::toString).collect(Figures.listing());
    }
  }

  @Kind(code = "unlike-pools", severity = Severity.NOTE)
  record UnlikePools() implements RunFinding {
    @Override
    public String message() {
      return "the backends have pools of different sizes, so more than their storage differs";
    }
  }

  @Kind(code = "changes-tables", severity = Severity.NOTE)
  record ChangesTables() implements RunFinding {
    @Override
    public String message() {
      return "there is no setup, so the transactions change the tables that are there, and nothing undoes that";
    }
  }

  @Kind(code = "no-replicas", severity = Severity.CAUTION)
  record NoReplicas() implements RunFinding {
    @Override
    public String message() {
      return "it has no `replicas`, so the transactions with `route: replica` go to the primary";
    }
  }

  @Kind(code = "rough", severity = Severity.GRAVE)
  record Rough() implements RunFinding {
    @Override
    public String message() {
      return "this is a rough figure from short steps on little data; it did not test the storage, checkpoints or burst credits, and the sustained figure may be far lower";
    }
  }
}
