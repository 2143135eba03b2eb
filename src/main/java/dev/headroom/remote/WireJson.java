package dev.headroom.remote;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.headroom.config.model.WorkloadPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.probe.FioJob;
import java.io.IOException;

/** Records as JSON, for what is too large or too loose to be worth a message of its own. */
final class WireJson {
  /** The kinds of a sealed type go by their names. No other class can be named. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  private interface Tagged {}

  private static final ObjectMapper MAPPER =
      mapper(FioJob.class, ProbeCall.class, WorkloadPlan.class, Param.class, Instruction.class);

  private WireJson() {}

  private static ObjectMapper mapper(Class<?>... sealed) {
    ObjectMapper mapper =
        new ObjectMapper().registerModule(new JavaTimeModule()).registerModule(revealingSecrets());
    for (Class<?> type : sealed) {
      mapper.addMixIn(type, Tagged.class).registerSubtypes(type.getPermittedSubclasses());
    }
    return mapper;
  }

  /** An agent needs the secrets themselves, and its connection is encrypted. */
  private static SimpleModule revealingSecrets() {
    return new SimpleModule()
        .addSerializer(
            Secret.class,
            new JsonSerializer<>() {
              @Override
              public void serialize(Secret secret, JsonGenerator out, SerializerProvider provider)
                  throws IOException {
                out.writeArray(new String[] {secret.reveal(), secret.toString()}, 0, 2);
              }
            })
        .addDeserializer(
            Secret.class,
            new JsonDeserializer<>() {
              @Override
              public Secret deserialize(JsonParser in, DeserializationContext context)
                  throws IOException {
                String[] parts = in.readValueAs(String[].class);
                return Secret.shownAs(parts[0], parts[1]);
              }
            });
  }

  static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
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
