package dev.headroom.store.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How records become JSON, component by component, and how strictly they are read back. */
final class JsonRules {
  private static final double LARGEST_FIGURE = 1e19;

  /** Lists that a file has as null, or lacks, when they are empty. */
  private static final Set<String> OPTIONAL_LISTS =
      Set.of("agents", "findings", "holdWindows", "leftOut", "nodes");

  interface Reader<J, T> {
    T read(J json) throws IOException;
  }

  private interface LimitFields {
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    String transaction();
  }

  private interface AsText {
    @JsonValue
    @Override
    String toString();
  }

  private JsonRules() {}

  static JsonMapper mapper(SimpleModule layouts) {
    return JsonMapper.builder()
        .addModules(new JavaTimeModule(), FindingJson.module(), layouts)
        .addModule(
            new SimpleModule("figures")
                .addDeserializer(Double.class, new FiniteNumber())
                .addDeserializer(double.class, new FiniteNumber()))
        .addMixIn(Limit.class, LimitFields.class)
        .addMixIn(Metric.class, AsText.class)
        .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
        .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
        .enable(SerializationFeature.INDENT_OUTPUT)
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        // A missing number must not be read as zero.
        .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
        .enable(
            DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
            DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        // A later release may add fields without a new format.
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .annotationIntrospector(new NullableIsOptional())
        .build();
  }

  /** Has a type written as another value. */
  static <T> void write(SimpleModule module, Class<T> type, Function<T, Object> writer) {
    module.addSerializer(
        type,
        new JsonSerializer<>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider provider)
              throws IOException {
            provider.defaultSerializeValue(writer.apply(value), out);
          }
        });
  }

  /** Has a type made from another value that is read in its place. */
  static <J, T> void read(SimpleModule module, Class<T> type, Class<J> json, Reader<J, T> reader) {
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser parser, DeserializationContext context)
              throws IOException {
            return reader.read(context.readValue(parser, json));
          }
        });
  }

  /** Only a nullable component may be missing. That is how older results lack newer fields. */
  private static final class NullableIsOptional extends JacksonAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (!(member instanceof AnnotatedParameter parameter)
          || !parameter.getDeclaringClass().isRecord()) {
        return super.findSetterInfo(member);
      }
      RecordComponent component =
          parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
      return component.getAnnotatedType().isAnnotationPresent(Nullable.class)
          ? JsonSetter.Value.forContentNulls(Nulls.FAIL)
          : JsonSetter.Value.forValueNulls(
              OPTIONAL_LISTS.contains(component.getName()) ? Nulls.AS_EMPTY : Nulls.FAIL,
              Nulls.FAIL);
    }
  }

  /** Jackson's own reader would take "NaN" and 1e999. */
  private static final class FiniteNumber extends JsonDeserializer<Double> {
    @Override
    public Double deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return parser.currentToken().isNumeric()
              && Math.abs(parser.getDoubleValue()) <= LARGEST_FIGURE
          ? parser.getDoubleValue()
          : context.<Double>reportInputMismatch(
              Double.class, "a figure is no number, or too large");
    }
  }
}
