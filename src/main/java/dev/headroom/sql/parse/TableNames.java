package dev.headroom.sql.parse;

import dev.headroom.sql.effect.SchemaObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.WithItem;

/**
 * The tables of a statement, by their names and aliases. What is no table or is unclear is empty.
 */
final class TableNames {
  private final Map<String, String> byName = new HashMap<>();
  private final List<String> tables;

  /** Names that the statement gives to its own results, which no table has. */
  private final Set<String> results = new HashSet<>();

  TableNames(Object tree) {
    List<Table> all = SyntaxTree.all(tree, Table.class);
    SyntaxTree.all(tree, WithItem.class).forEach(with -> byName.put(key(with.getAliasName()), ""));
    Map<String, String> byAlias = new HashMap<>();
    for (Table table : all) {
      if (table.getAlias() != null) {
        byAlias.merge(key(table.getAlias().getName()), of(table), (a, b) -> a.equals(b) ? a : "");
      }
    }
    all.forEach(table -> byName.putIfAbsent(key(table.getName()), of(table)));
    byName.putAll(byAlias);
    tables =
        all.stream()
            .map(
                table ->
                    table.getAlias() == null
                        ? of(table)
                        : byAlias.get(key(table.getAlias().getName())))
            .distinct()
            .toList();
    for (SelectItem<?> item : SyntaxTree.all(tree, SelectItem.class)) {
      String own = item.getExpression() instanceof Column column ? key(column.getColumnName()) : "";
      if (item.getAlias() != null && !key(item.getAliasName()).equals(own)) {
        results.add(key(item.getAliasName()));
      }
    }
  }

  /** A name in lower case, without its quotes. */
  static String key(String name) {
    return SchemaObject.unquoted(name).toLowerCase(Locale.ROOT);
  }

  /** The table as it is written. T-SQL's UPDATE and a FOR UPDATE OF may give only its alias. */
  String of(Table table) {
    String written = table.getFullyQualifiedName();
    return table.getSchemaName() == null ? byName.getOrDefault(key(written), written) : written;
  }

  /** The table of a column in a condition. */
  String of(Column column) {
    boolean clear = tables.size() == 1 && !results.contains(key(column.getColumnName()));
    return of(column, clear ? tables.get(0) : "");
  }

  /** The table that qualifies a column, or else the given one. */
  String of(Column column, String otherwise) {
    return column.getTableName() == null
        ? otherwise
        : byName.getOrDefault(key(column.getTableName()), "");
  }
}
