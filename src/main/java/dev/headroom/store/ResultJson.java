package dev.headroom.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.headroom.analysis.compare.Difference;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.cost.TimesToday;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Evidence;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Load;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Result;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.text.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link Result} as JSON, and back. */
final class ResultJson {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .addModule(
              new SimpleModule()
                  .addDeserializer(Double.class, new Figure())
                  .addDeserializer(double.class, new Figure()))
          .addModule(FindingJson.module())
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

  private static JsonParser withoutHolds(JsonParser parser) {
    return new JsonParserDelegate(parser) {
      @Override
      public @Nullable String nextFieldName() throws IOException {
        String name = delegate.nextFieldName();
        if (!"holdWindows".equals(name)) {
          return name;
        }
        nextToken();
        skipChildren();
        return delegate.nextFieldName();
      }
    };
  }

  /** Only a nullable component may be missing. That is how older results lack newer fields. */
  private static final class NullableIsOptional extends JacksonAnnotationIntrospector {
    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (!(member instanceof AnnotatedParameter parameter)
          || !parameter.getDeclaringClass().isRecord()) {
        return super.findSetterInfo(member);
      }
      RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
      return components[parameter.getIndex()].getAnnotatedType().isAnnotationPresent(Nullable.class)
          ? JsonSetter.Value.forContentNulls(Nulls.FAIL)
          : JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL);
    }
  }

  /** Jackson's own reader would take "NaN" and 1e999. */
  private static final class Figure extends JsonDeserializer<Double> {
    private static final double LARGEST = 1e19;

    @Override
    public Double deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return parser.currentToken().isNumeric() && Math.abs(parser.getDoubleValue()) <= LARGEST
          ? parser.getDoubleValue()
          : context.<Double>reportInputMismatch(
              Double.class, "a figure is no number, or too large");
    }
  }

  private ResultJson() {}

  /** With its analysis, which is there for scripts and is not read back. */
  static String write(Result result) {
    ObjectNode tree = MAPPER.valueToTree(result.with(result.status(), List.of()));
    Study compared = Study.of(List.of(SavedResult.of(result)));
    for (Assessment each : compared.backends()) {
      BackendResult backend = each.backend();
      // The answer comes first, for those who read the file.
      tree.withArray("backends")
          .addObject()
          .put("name", backend.name())
          .putPOJO("cutoff", backend.cutoff())
          .putPOJO("headroom", TimesToday.of(result, backend).orElse(null))
          .putPOJO(
              "againstFirst", compared.againstBaseline(each).map(Difference::tested).orElse(null))
          .putPOJO("bottleneck", bottleneck(each.bottleneck()))
          .putPOJO("findings", each.findings())
          .setAll(MAPPER.<ObjectNode>valueToTree(backend));
    }
    return text(MAPPER.writer(), tree);
  }

  private static ObjectNode bottleneck(Bottleneck limit) {
    Optional<Load> load = Optional.ofNullable(limit.load());
    return MAPPER
        .createObjectNode()
        .putPOJO("cause", limit.cause())
        .putPOJO("evidence", Evidence.all(limit))
        .put("users", load.map(Load::users).orElse(null))
        .put("rate", load.map(Load::rate).orElse(null));
  }

  static String write(SavedProbe probe) {
    return text(MAPPER.writer(), probe);
  }

  static String line(ChangeLogEntry change) {
    return text(MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT), change);
  }

  private static String text(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value) + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The result, with the changes that have been appended since it was written. */
  static Result read(Path file, Path changes) {
    // First, since a run that is going on may fold them into the result at any moment.
    String appended = appended(changes);
    Result result = read(file, Result.class, ResultValidator::check);
    try {
      // A kill can leave half a line, whose step was never said to be saved.
      for (String line : appended.substring(0, appended.lastIndexOf('\n') + 1).lines().toList()) {
        ChangeLogEntry change = convert(MAPPER.readTree(line), ChangeLogEntry.class);
        ResultValidator.check(change.run().cutoff());
        result = change.applyTo(result);
      }
      ResultValidator.check(result);
      return result;
    } catch (JsonProcessingException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadInputException(
          changes + " is damaged; move it away to open the run without its latest steps");
    }
  }

  /** Unless there are changes to append, which count the windows. */
  static Result readWithoutHolds(Path file, Path changes) {
    return appended(changes).isEmpty()
        ? read(file, Result.class, ResultValidator::check, ResultJson::withoutHolds)
        : read(file, changes);
  }

  private static String appended(Path changes) {
    try {
      return new String(Files.readAllBytes(changes), UTF_8);
    } catch (IOException e) {
      if (Files.exists(changes)) {
        throw new BadInputException(
            "cannot read " + changes + ", which holds the run's latest steps");
      }
      return "";
    }
  }

  static <T> T read(Path file, Class<T> type, Consumer<T> check) {
    return read(file, type, check, UnaryOperator.identity());
  }

  private static <T> T read(
      Path file, Class<T> type, Consumer<T> check, UnaryOperator<JsonParser> filter) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = filter.apply(MAPPER.createParser(in))) {
      JsonNode tree = requireNonNullElse(MAPPER.readTree(parser), MAPPER.missingNode());
      JsonNode format = tree.path("format");
      if (format.doubleValue() > Result.FORMAT) {
        throw new BadInputException(
            "%s has format %s, which only a newer Headroom reads; use the one that wrote it, or a later one"
                .formatted(file, format));
      }
      if (format.doubleValue() < 1) {
        throw new BadInputException(
            file + " is not a result of Headroom's; name the folder of a run");
      }
      T saved = convert(tree, type);
      check.accept(saved);
      return saved;
    } catch (JsonProcessingException e) {
      throw damaged(file, e.getOriginalMessage());
    } catch (IllegalArgumentException e) {
      throw damaged(file, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new BadInputException(
          "cannot read " + file + "; name the folder of a run, which holds that file");
    }
  }

  private static <T> T convert(JsonNode tree, Class<T> type) throws JsonProcessingException {
    if (!tree.isObject()) {
      throw new IllegalArgumentException("it is no JSON object");
    }

    Migration.upgrade(tree);
    return MAPPER.treeToValue(tree, type);
  }

  private static BadInputException damaged(Path file, String how) {
    return new BadInputException(
        "%s is damaged (%s); put back the file as Headroom wrote it"
            .formatted(file, how.lines().findFirst().orElse("")));
  }
}
