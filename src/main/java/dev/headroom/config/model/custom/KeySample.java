package dev.headroom.config.model.custom;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A random sample of the rows that a query found.
 *
 * @param columns by their names in lower case, in the query's order
 */
public record KeySample(String place, int rows, long found, Map<String, Column> columns) {
  /** The values are as text, and bytes in hexadecimal. */
  public record Column(Kind kind, List<@Nullable String> values) {}

  public enum Kind {
    INT,
    LONG,
    DECIMAL,
    BOOLEAN,
    BYTES,
    TEXT
  }
}
