package dev.headroom.remote;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.probe.FioJob;
import dev.headroom.stats.Failures;
import dev.headroom.stats.StatementTallies;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import dev.headroom.stats.Totals;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Records as JSON, for what is too large or too loose to be worth a message of its own. */
final class WireJson {
  /** The kinds of a sealed type go by their names. No other class can be named. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  private interface Tagged {}

  /** An agent needs the secrets themselves, and its connection is encrypted. */
  abstract static class Revealed {
    @JsonCreator
    Revealed(@JsonProperty("text") String text, @JsonProperty("shown") String shown) {}

    @JsonProperty("text")
    abstract String reveal();

    @Override
    @JsonValue(false)
    @JsonProperty("shown")
    public abstract String toString();
  }

  /** Counters go by their fields, so that a new one is sent with no change here. */
  @JsonAutoDetect(fieldVisibility = Visibility.ANY)
  private interface Counters {}

  /** A histogram alone knows its sum and its maximum only to 1%. */
  @JsonAutoDetect(fieldVisibility = Visibility.ANY)
  abstract static class ExactTimings {
    @JsonCreator
    ExactTimings(
        @JsonProperty("histogram") String encoded,
        @JsonProperty("sumMicros") long sumMicros,
        @JsonProperty("maxMicros") long maxMicros) {}

    @JsonProperty("histogram")
    abstract String encoded();
  }

  private static final ObjectMapper MAPPER =
      mapper(FioJob.class, ProbeCall.class, WorkloadPlan.class, Instruction.class);

  private WireJson() {}

  private static ObjectMapper mapper(Class<?>... sealed) {
    // A method such as isEmpty() tells what follows from the data, and is no part of it.
    ObjectMapper mapper =
        new ObjectMapper()
            .registerModule(new JavaTimeModule())
            .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);
    for (Class<?> type : sealed) {
      mapper.addMixIn(type, Tagged.class).registerSubtypes(type.getPermittedSubclasses());
    }
    Stream.of(Totals.class, Tally.class, Failures.class, StatementTallies.class)
        .forEach(type -> mapper.addMixIn(type, Counters.class));
    return mapper
        .addMixIn(Timings.class, ExactTimings.class)
        .addMixIn(Secret.class, Revealed.class);
  }

  static String write(Object value) {
    return Uncheck.get(() -> MAPPER.writeValueAsString(value));
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (JsonProcessingException e) {
      // The parser's message could quote a password.
      throw new AgentException(
          "it and the console do not understand each other; give both the very same jar");
    }
  }
}
