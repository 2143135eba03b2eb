package dev.headroom.db;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.headroom.jvm.Resources;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Named statements from a {@code .sql} resource, each of which starts at a {@code -- name: x} line.
 */
public final class SqlScript {
  private static final Pattern HEADER = Pattern.compile("^-- name: (\\S+)$", Pattern.MULTILINE);

  private final Map<String, String> statements;

  private SqlScript(Map<String, String> statements) {
    this.statements = statements;
  }

  public static SqlScript read(Class<?> beside, String resource) {
    String text = Resources.text(beside, resource);
    Iterator<String> bodies = HEADER.splitAsStream(text).skip(1).iterator();
    Map<String, String> statements = new LinkedHashMap<>();
    for (Matcher header = HEADER.matcher(text); header.find(); ) {
      statements.put(header.group(1), bodies.next().replaceAll("(?m)^\\s*--.*\n", "").strip());
    }
    return new SqlScript(statements);
  }

  /** This script with some of its statements replaced. */
  public SqlScript overriddenBy(SqlScript other) {
    Map<String, String> merged = new LinkedHashMap<>(statements);
    other.statements.forEach(
        (name, sql) -> requireNonNull(merged.put(name, sql), name + " overrides nothing"));
    return new SqlScript(merged);
  }

  public SqlScript map(UnaryOperator<String> change) {
    return new SqlScript(new LinkedHashMap<>(Maps.transformValues(statements, change::apply)));
  }

  /** In the order written. */
  public List<String> names() {
    return List.copyOf(statements.keySet());
  }

  public String get(String name) {
    return requireNonNull(statements.get(name), name);
  }

  /** One whose name is a list, such as {@code table,view}, that has this word. */
  public Optional<String> listing(String word) {
    return statements.keySet().stream()
        .filter(name -> List.of(name.split(",", -1)).contains(word))
        .findFirst()
        .map(this::get);
  }

  /** The statements whose names start so, in the order written. */
  public List<String> startingWith(String prefix) {
    return statements.keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .map(this::get)
        .toList();
  }
}
