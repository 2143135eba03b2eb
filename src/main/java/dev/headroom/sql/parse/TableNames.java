package dev.headroom.sql.parse;

import dev.headroom.sql.effect.SchemaObject;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** The tables of a statement, by name and alias. What is no table or is unclear is empty. */
final class TableNames {
  private final List<Table> tables;

  /** Names that the statement gives to its own subqueries and results, which no table has. */
  private final Set<String> subqueries = new HashSet<>();

  private final Set<String> results = new HashSet<>();

  TableNames(Object tree) {
    tables = SyntaxTree.all(tree, Table.class);
    SyntaxTree.all(tree, WithItem.class).forEach(with -> subqueries.add(key(with.getAliasName())));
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
  String of(Table named) {
    Table table =
        named.getAlias() == null ? aliased(named.getName()).findFirst().orElse(named) : named;
    return subqueries.contains(key(table.getName())) ? "" : table.getFullyQualifiedName();
  }

  /** The table that qualifies a column; or else the target of an assignment, or the only table. */
  String of(Column column, @Nullable Table target) {
    String qualifier = column.getTableName();
    if (qualifier != null) {
      Stream<Table> named =
          tables.stream().filter(each -> key(each.getName()).equals(key(qualifier)));
      return only(Stream.concat(aliased(qualifier), named));
    }
    return target != null
        ? of(target)
        : results.contains(key(column.getColumnName())) ? "" : only(tables.stream());
  }

  private Stream<Table> aliased(String alias) {
    return tables.stream()
        .filter(
            each -> each.getAlias() != null && key(each.getAlias().getName()).equals(key(alias)));
  }

  private String only(Stream<Table> found) {
    return found.map(this::of).reduce((one, other) -> one.equals(other) ? one : "").orElse("");
  }
}
