package dev.headroom.importer;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.headroom.log.EngineLogs;
import dev.headroom.sql.literal.Literal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.hipparchus.stat.regression.SimpleRegression;

/** Writes the generators that draw the keys of one type from the copy. */
final class KeyQueries {
  /** If each key came so often, the log has shown all that are in use. */
  private static final int FEWEST_REPEATS = 5;

  private final Set<String> queries = new HashSet<>();
  private final EngineLogs engine;

  KeyQueries(EngineLogs engine) {
    this.engine = engine;
  }

  /** The keys of one lookup come from one row, or they would match none together. */
  Map<Variable, String> of(Map<Variable, Source> sources) {
    Map<Variable, String> found = new HashMap<>();
    sources.forEach(
        (variable, source) -> {
          if (source instanceof Source.Keys keys && !found.containsKey(variable)) {
            Map<String, Variable> columns =
                new LinkedHashMap<>(Map.of(keys.use().column(), variable));
            for (Variable other : sources.keySet()) {
              if (!found.containsKey(other) && variable.isLookedUpWith(other, keys.use())) {
                columns.putIfAbsent(other.slot().use().column(), other);
              }
            }
            Multiset<String> logged = loggedKeys(columns.values());
            String query = query(columns, keys.use().table(), logged);
            double skew = skew(logged);
            String generator =
                skew == 0 ? query : String.format(Locale.ROOT, "zipf(%s, %.2f)", query, skew);
            columns.values().forEach(each -> found.put(each, generator));
          }
        });
    return found;
  }

  private static Multiset<String> loggedKeys(Collection<Variable> variables) {
    List<List<Literal>> columns = variables.stream().map(each -> each.slot().present()).toList();
    int rows = columns.stream().mapToInt(List::size).min().orElseThrow();
    Multiset<String> keys = HashMultiset.create();
    for (int index = 0; index < rows; index++) {
      int row = index;
      keys.add(String.join("\0", Lists.transform(columns, column -> column.get(row).text())));
    }
    return keys;
  }

  /** A few hot keys stay few, or sessions would not contend for their rows. */
  private String query(Map<String, Variable> columns, String table, Multiset<String> logged) {
    String results = results(columns, table);
    if (logged.size() < ValueFit.FEWEST
        || logged.entrySet().stream().anyMatch(key -> key.getCount() < FEWEST_REPEATS)) {
      return "query(select distinct %s from %s)".formatted(results, table);
    }
    String present = String.join(" is not null and ", columns.keySet()) + " is not null";
    String rest = "%s from %s where %s".formatted(results, table, present);
    return "query(" + engine.firstRows(true, rest, logged.elementSet().size()) + ")";
  }

  /**
   * A parameter takes the column of its name, and two with the same query would take the same row.
   */
  private String results(Map<String, Variable> columns, String table) {
    boolean first = queries.add(table + columns.keySet());
    return columns.entrySet().stream()
        .map(
            column ->
                (first && columns.size() == 1)
                        || (!column.getKey().endsWith(")")
                            && Names.plain(column.getKey(), "").equals(column.getValue().name))
                    ? column.getKey()
                    : column.getKey() + " as " + column.getValue().name)
        .collect(joining(", "));
  }

  /**
   * Zipf's exponent, from the keys that came often enough to rank them. Chance alone gives a small
   * one.
   */
  private static double skew(Multiset<String> counts) {
    SimpleRegression line = new SimpleRegression();
    Multisets.copyHighestCountFirst(counts).entrySet().stream()
        .filter(entry -> entry.getCount() >= 4)
        .forEach(entry -> line.addData(Math.log(line.getN() + 1.0), Math.log(entry.getCount())));
    return line.getN() >= 3 && line.getSlope() < -0.4 ? -line.getSlope() : 0;
  }
}
