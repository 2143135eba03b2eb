package dev.headroom.config.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A piece of the workload file. Every scalar is text, so YAML never guesses a type for it. */
public sealed interface Node {
  /** A section or a list has the place of its key. */
  Place place();

  /** Empty unless it is a section. */
  default Map<String, Node> fields() {
    return Map.of();
  }

  /** Anything but a list counts as a list of one. */
  default List<Node> items() {
    return List.of(this);
  }

  /** From a node, a text, or a list or map of such. */
  static Node of(Object value, Place place) {
    if (value instanceof Map<?, ?> section) {
      Map<String, Node> fields = new LinkedHashMap<>();
      section.forEach((key, inner) -> fields.put(normalKey(key.toString()), of(inner, place)));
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

  record Fields(Place place, Map<String, Node> fields) implements Node {}

  /** Keys match in any case, with underscores or hyphens. */
  static String normalKey(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
