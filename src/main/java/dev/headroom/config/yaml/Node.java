package dev.headroom.config.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A piece of the workload file. Every scalar is text, so YAML never guesses a type for it. */
public sealed interface Node {
  Place place();

  /** Empty unless it is a section. */
  default Map<String, Field> fields() {
    return Map.of();
  }

  /** Anything but a list counts as a list of one. */
  default List<Node> items() {
    return List.of(this);
  }

  default @Nullable Node at(String key) {
    Field field = fields().get(key);
    return field == null ? null : field.value();
  }

  /** From a node, a text, or a list or map of such. */
  static Node of(Object value, Place place) {
    if (value instanceof Map<?, ?> section) {
      Map<String, Field> fields = new LinkedHashMap<>();
      section.forEach(
          (key, inner) ->
              fields.put(normalKey(key.toString()), new Field(place, of(inner, place))));
      return new Fields(place, fields);
    }
    if (value instanceof List<?> items) {
      return new Items(place, items.stream().map(item -> of(item, place)).toList());
    }
    return value instanceof Node node ? node : new Text(place, value.toString());
  }

  /** Where a node was written: a line of a file, or with line 0 an option such as {@code --set}. */
  record Place(String source, int line) {
    private static final String OVERRIDE = "--set ";

    public static Place ofOverride(String path) {
      return new Place(OVERRIDE + path, 0);
    }

    public boolean isOverride() {
      return line == 0 && source.startsWith(OVERRIDE);
    }

    public String label() {
      return line == 0 ? source : source + ":" + line;
    }
  }

  record Text(Place place, String value) implements Node {}

  /** A key with nothing after it. */
  record Blank(Place place) implements Node {}

  record Items(Place place, List<Node> items) implements Node {}

  record Fields(Place place, Map<String, Field> fields) implements Node {}

  record Field(Place place, Node value) {}

  /** Keys match in any case, with underscores or hyphens. */
  static String normalKey(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
