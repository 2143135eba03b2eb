package dev.headroom.importer.fit;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.headroom.sql.literal.Literal;
import dev.headroom.sql.parse.ParameterUse;
import dev.headroom.statementlog.EngineLogs;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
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
  Map<DraftVariable, String> of(Map<DraftVariable, ValueSource> sources) {
    Map<DraftVariable, String> found = new HashMap<>();
    for (DraftVariable variable : sources.keySet()) {
      if (sources.get(variable) instanceof ValueSource.Keys keys && !found.containsKey(variable)) {
        Map<String, DraftVariable> columns =
            new LinkedHashMap<>(Map.of(keys.use().column(), variable));
        sources.keySet().stream()
            .filter(
                other -> !found.containsKey(other) && variable.isLookedUpWith(other, keys.use()))
            .forEach(other -> columns.putIfAbsent(other.slot().use().column(), other));
        Multiset<String> logged = loggedKeys(columns.values());
        String generator = skewed(query(columns, keys.use().table(), logged), logged);
        columns.values().forEach(each -> found.put(each, generator));
      }
    }
    return found;
  }

  /** A generator for some of the values that a column has. */
  String ofColumn(ParameterUse use) {
    return firstRows(false, use.column(), use.table(), Set.of(use.column()), 1000);
  }

  private String firstRows(
      boolean distinct, String results, String table, Set<String> columns, int rows) {
    String present = String.join(" is not null and ", columns) + " is not null";
    String rest = "%s from %s where %s".formatted(results, table, present);
    return "query(" + engine.firstRows(distinct, rest, rows) + ")";
  }

  private static Multiset<String> loggedKeys(Collection<DraftVariable> variables) {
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
  private String query(Map<String, DraftVariable> columns, String table, Multiset<String> logged) {
    String results = results(columns, table);
    if (logged.size() < Slot.FEWEST
        || logged.entrySet().stream().anyMatch(key -> key.getCount() < FEWEST_REPEATS)) {
      return "query(select distinct %s from %s)".formatted(results, table);
    }
    return firstRows(true, results, table, columns.keySet(), logged.elementSet().size());
  }

  /** A parameter takes the column of its name, and two with one query take the same row. */
  private String results(Map<String, DraftVariable> columns, String table) {
    boolean first = queries.add(table + columns.keySet());
    StringJoiner results = new StringJoiner(", ");
    columns.forEach(
        (column, variable) -> {
          boolean named =
              !column.endsWith(")") && UniqueNames.plain(column, "").equals(variable.name);
          results.add(
              named || (first && columns.size() == 1) ? column : column + " as " + variable.name);
        });
    return results.toString();
  }

  /** Fits Zipf's law to the keys that came often enough to rank. Chance gives a small exponent. */
  private static String skewed(String query, Multiset<String> counts) {
    SimpleRegression line = new SimpleRegression();
    Multisets.copyHighestCountFirst(counts).entrySet().stream()
        .filter(entry -> entry.getCount() >= 4)
        .forEach(entry -> line.addData(Math.log(line.getN() + 1.0), Math.log(entry.getCount())));
    return line.getN() >= 3 && line.getSlope() < -0.4
        ? String.format(Locale.ROOT, "zipf(%s, %.2f)", query, -line.getSlope())
        : query;
  }
}
