package dev.headroom.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.headroom.plan.BadPlanException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A {@link Result} as JSON, and back. */
final class ResultJson {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          // A missing number must not be read as zero.
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          // A later release may add fields without a new format.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .annotationIntrospector(new NullableIsOptional())
          .build();

  /**
   * Only a component that may be null may be missing, which is how older results lack newer fields.
   */
  private static final class NullableIsOptional extends JacksonAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      return member instanceof AnnotatedParameter parameter
              && parameter.getDeclaringClass().isRecord()
              && !parameter
                  .getDeclaringClass()
                  .getRecordComponents()[parameter.getIndex()]
                  .getAnnotatedType()
                  .isAnnotationPresent(Nullable.class)
          ? JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL)
          : super.findSetterInfo(member);
    }
  }

  private ResultJson() {}

  static String write(Record saved) {
    try {
      return MAPPER.writeValueAsString(saved) + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  static String line(Change change) {
    try {
      return MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT).writeValueAsString(change)
          + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The result, with the changes that have been appended since it was written. */
  static Result read(Path file, Path changes) {
    // First, since a run that is going on may fold them into the result at any moment.
    String appended = appended(changes);
    Result result = read(file, Result.class);
    try {
      // A kill can leave half a line, whose step was never said to be saved.
      for (String line : appended.substring(0, appended.lastIndexOf('\n') + 1).lines().toList()) {
        result = MAPPER.readValue(line, Change.class).applyTo(result);
      }
      return result;
    } catch (JsonProcessingException | IndexOutOfBoundsException e) {
      throw new BadPlanException(
          changes + " is damaged; move it away to open the run without its latest steps");
    }
  }

  private static String appended(Path changes) {
    try {
      return new String(Files.readAllBytes(changes), UTF_8);
    } catch (IOException e) {
      if (Files.exists(changes)) {
        throw new BadPlanException(
            "cannot read " + changes + ", which holds the run's latest steps");
      }
      return "";
    }
  }

  static <T> T read(Path file, Class<T> type) {
    try {
      JsonNode tree = MAPPER.readTree(Files.readAllBytes(file));
      int format = tree.path("format").asInt();
      if (format > Result.FORMAT) {
        throw new BadPlanException(
            file + " has format " + format + ", which only a newer Headroom reads");
      }
      if (format < 1) {
        throw new BadPlanException(file + " is not a result of Headroom's");
      }
      return MAPPER.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw new BadPlanException(file + " is damaged (" + e.getOriginalMessage() + ")");
    } catch (IOException e) {
      throw new BadPlanException(
          "cannot read " + file + "; name the folder of a run, which holds that file");
    }
  }
}
