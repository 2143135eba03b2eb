package dev.headroom.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.headroom.config.model.Limit;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.List;

/** What was wrong with the conditions of a run. These are saved with it and read back. */
@JsonTypeInfo(
    use = JsonTypeInfo.Id.NAME,
    include = JsonTypeInfo.As.EXISTING_PROPERTY,
    property = "code",
    visible = true,
    defaultImpl = RunFinding.Text.class)
public sealed interface RunFinding extends Finding {
  /** One that a later release saved, under a code that this one lacks. */
  @JsonTypeName("run-note")
  record Text(@JsonProperty(access = JsonProperty.Access.READ_WRITE) String message)
      implements RunFinding {}

  @JsonTypeName("another-run")
  record AnotherRun() implements RunFinding, Grave {
    @Override
    public String message() {
      return "another Headroom run was using this database at the same time, so each gets only a part of it; run one at a time";
    }
  }

  @JsonTypeName("idle-warehouses")
  record IdleWarehouses(int users, int warehouses) implements RunFinding, Grave {
    @Override
    public String message() {
      return "there are fewer users than warehouses (%s against %s), so part of the data stays idle and the rest may run from cache; raise the users, or lower tpcc.warehouses"
          .formatted(Figures.count(users), Figures.count(warehouses));
    }
  }

  @JsonTypeName("cold-cache")
  record ColdCache(long warmupSeconds, long neededHours) implements RunFinding, Grave {
    @Override
    public String message() {
      return "the first step is measured after only %s, with the cache still cold; set `first-warmup: %sh`"
          .formatted(Durations.show(Duration.ofSeconds(warmupSeconds)), neededHours);
    }
  }

  @JsonTypeName("few-warehouses")
  record FewWarehouses() implements RunFinding {
    @Override
    public String message() {
      return "with over ten connections per warehouse, row locks are likely to be the limit before storage is; add warehouses";
    }
  }

  @JsonTypeName("short-warmup")
  record ShortWarmup(long neededSeconds) implements RunFinding {
    @Override
    public String message() {
      return "ramp.warmup is shorter than twice a user's pause between transactions, so a queue may not have settled; set it to %s or more"
          .formatted(Durations.show(Duration.ofSeconds(neededSeconds)));
    }
  }

  @JsonTypeName("used-data")
  record UsedData() implements RunFinding {
    @Override
    public String message() {
      return "later repeats and variants start from the data that earlier ones left; set `reload: true` for the same start";
    }
  }

  @JsonTypeName("ambiguous-dates")
  record AmbiguousDates(String column) implements RunFinding {
    @Override
    public String message() {
      return "the dates in the CSV column %s can be read with the day or the month first, and are sent as they are; say which, as in csv(FILE, %s, dmy) or mdy"
          .formatted(column, column);
    }
  }

  @JsonTypeName("default-scale")
  record DefaultScale(String transaction) implements RunFinding {
    @Override
    public String message() {
      return "the script of %s uses :scale, which is 1, so it may touch only a part of the data; give the data's scale, as in `params: {scale: 100}`"
          .formatted(transaction);
    }
  }

  @JsonTypeName("sampled-keys")
  record SampledKeys(String place, long kept, long found) implements RunFinding {
    @Override
    public String message() {
      return "the query at %s found %s rows, and keys are drawn from %s of them, which may fit in the cache; for keys without gaps, use uniform()"
          .formatted(place, Figures.count(found), Figures.count(kept));
    }
  }

  @JsonTypeName("numbers-or-text")
  record NumbersOrText(String column, boolean sentAsNumbers) implements RunFinding {
    @Override
    public String message() {
      return "the CSV column %s may hold numbers or text, and this server does not tell which it wants, so it is sent as %s; say which, as in csv(FILE, %s, text), decimal-comma or decimal-point"
          .formatted(column, sentAsNumbers ? "numbers" : "text", column);
    }
  }

  @JsonTypeName("judged-again")
  record JudgedAgain(List<Limit> measuredFor) implements RunFinding, Note {
    @Override
    public String message() {
      return "these are saved steps, judged against other limits; they were chosen for "
          + measuredFor.stream().map(Limit::toString).collect(Figures.listing());
    }
  }

  @JsonTypeName("unlike-pools")
  record UnlikePools() implements RunFinding, Note {
    @Override
    public String message() {
      return "the backends have pools of different sizes, so more than their storage differs";
    }
  }

  @JsonTypeName("changes-tables")
  record ChangesTables() implements RunFinding, Note {
    @Override
    public String message() {
      return "there is no setup, so the transactions change the tables that are there, and nothing undoes that";
    }
  }

  @JsonTypeName("no-replicas")
  record NoReplicas() implements RunFinding {
    @Override
    public String message() {
      return "it has no `replicas`, so the transactions with `route: replica` go to the primary";
    }
  }

  @JsonTypeName("rough")
  record Rough() implements RunFinding, Grave {
    @Override
    public String message() {
      return "this is a rough figure from short steps on little data; it did not test the storage, checkpoints or burst credits, and the sustained figure may be far lower";
    }
  }
}
