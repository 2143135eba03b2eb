package dev.headroom.config.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of the JSON Schema that editors get, as maps and lists. */
public final class JsonSchema {
  static final List<Map<String, Object>> SCALAR =
      List.of(object("type", List.of("string", "number", "boolean")));

  private JsonSchema() {}

  /**
   * {@code oneOf} are the keys of which a file must have exactly one, and {@code definitions} the
   * types that hold themselves.
   */
  public static String render(
      String title, SettingGroup root, List<String> oneOf, Map<String, ValueType<?>> definitions) {
    Map<String, Object> schema =
        object("$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    schema.putAll(root.form().get(0));
    schema.put("oneOf", oneOf.stream().map(key -> object("required", List.of(key))).toList());
    schema.put(
        "definitions",
        Maps.transformValues(definitions, type -> object("anyOf", anyOf(type.forms()))));
    return new ObjectMapper().valueToTree(schema).toPrettyString() + "\n";
  }

  static Map<String, Object> section(Collection<Setting<?>> settings) {
    Map<String, Object> properties = new LinkedHashMap<>();
    settings.forEach(setting -> properties.put(setting.key(), property(setting)));
    Object others = requireNonNullElse(properties.remove(SettingGroup.ANY), false);
    Stream<Setting<?>> required =
        settings.stream().filter(setting -> setting.presence() == Setting.Presence.REQUIRED);
    Map<String, Object> section = object("type", "object", "additionalProperties", others);
    section.putAll(
        object("required", required.map(Setting::key).toList(), "properties", properties));
    return section;
  }

  private static Map<String, Object> property(Setting<?> setting) {
    Map<String, Object> property =
        object("description", setting.meaning(), "anyOf", anyOf(setting.type().forms()));
    if (setting.presence() == Setting.Presence.DEFAULT) {
      property.put("default", scalar(setting.sample()));
    } else if (!setting.sample().isEmpty() && !setting.sample().startsWith("[")) {
      property.put("examples", List.of(scalar(setting.sample())));
    }
    return property;
  }

  static Map<String, Object> list(List<Map<String, Object>> item) {
    return object("type", "array", "minItems", 1, "items", object("anyOf", anyOf(item)));
  }

  static List<Map<String, Object>> words(List<String> words) {
    return List.of(object("enum", words.stream().map(JsonSchema::scalar).toList()));
  }

  static Map<String, Object> text(String pattern, String otherwise) {
    return object("type", "string", "pattern", pattern, "patternErrorMessage", otherwise);
  }

  static List<Map<String, Object>> number(String type, String lowerBound, long min, long max) {
    return List.of(
        object("type", type, lowerBound, min, "maximum", max),
        text("^-?[0-9][0-9_]*(\\.[0-9]+)?[kK]?$", "Write a number, such as 15000, 15_000 or 15k."));
  }

  /** Any value may come from the environment. */
  private static List<Map<String, Object>> anyOf(List<Map<String, Object>> forms) {
    return Stream.concat(forms.stream(), Stream.of(object("type", "string", "pattern", "\\$\\{")))
        .toList();
  }

  /** The text as an editor reads it. */
  private static Object scalar(String text) {
    if (text.matches("\\d+")) {
      return new BigInteger(text);
    }
    return text.matches("true|false")
        ? Boolean.valueOf(text)
        : text.matches("\\d+\\.\\d+") ? Double.valueOf(text) : text;
  }

  /** From keys and values in turn, whose order it keeps. */
  static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int index = 0; index < pairs.length; index += 2) {
      object.put((String) pairs[index], pairs[index + 1]);
    }
    return object;
  }
}
