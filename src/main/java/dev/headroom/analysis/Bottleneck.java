package dev.headroom.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.headroom.config.model.Load;
import dev.headroom.result.Telemetry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a cutoff is where it is.
 *
 * @param load that of the hold or the step that the evidence is from
 */
public record Bottleneck(Cause cause, @JsonIgnore @Nullable Load load, List<String> evidence) {
  @JsonProperty
  public @Nullable Integer users() {
    return load == null ? null : load.users();
  }

  @JsonProperty
  public @Nullable Double rate() {
    return load == null ? null : load.rate();
  }

  public enum Cause {
    DATA_READS("data reads"),
    DATA_WRITES("data writes"),
    LOG_WRITES("log writes"),
    LOCKS("locks"),
    SERVER_CPU("the server's CPU"),
    POOL("the pool"),
    REPLICATION("replication"),
    GENERATOR("the generator"),
    CANNOT_TELL("cannot tell");

    private final String title;

    Cause(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    /** The reads or writes that it is about. */
    Optional<Telemetry.Flow> flow(Telemetry.Server server) {
      return Optional.ofNullable(
          switch (this) {
            case DATA_READS -> server.dataReads();
            case DATA_WRITES -> server.dataWrites();
            case LOG_WRITES -> server.logWrites();
            default -> null;
          });
    }

    public boolean isStorage() {
      return this == DATA_READS || this == DATA_WRITES || this == LOG_WRITES;
    }
  }

  static Bottleneck unknown(String why) {
    return new Bottleneck(Cause.CANNOT_TELL, null, List.of(why));
  }
}
