package dev.headroom.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Values by their paths in a workload file, in the order set. Immutable. */
record Settings(Map<List<String>, Object> byPath) {
  static final Settings NONE = new Settings(Map.of());

  Settings with(Object value, String... path) {
    Map<List<String>, Object> more = new LinkedHashMap<>(byPath);
    more.remove(List.of(path));
    more.put(List.of(path), value);
    return new Settings(more);
  }

  /** With one more item in a list. */
  Settings adding(Object item, String... path) {
    List<?> items = (List<?>) byPath.getOrDefault(List.of(path), List.of());
    return with(Stream.concat(items.stream(), Stream.of(item)).toList(), path);
  }

  /** As a section. A path has one key, or that of an inner section and one in it. */
  Map<String, Object> section() {
    Map<String, Object> section = new LinkedHashMap<>();
    Map<String, Map<String, Object>> inner = new LinkedHashMap<>();
    byPath.forEach(
        (path, value) -> {
          if (path.size() == 1) {
            section.put(path.get(0), value);
          } else {
            inner
                .computeIfAbsent(path.get(0), key -> new LinkedHashMap<>())
                .put(path.get(1), value);
          }
        });
    section.putAll(inner);
    return section;
  }
}
