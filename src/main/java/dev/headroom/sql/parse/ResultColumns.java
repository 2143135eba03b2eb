package dev.headroom.sql.parse;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterators;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.ParenthesedStatement;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.apache.commons.lang3.Strings;

/** What a statement's text says about the names of the columns that it gives. */
public final class ResultColumns {
  /** Statements that give nothing without a list of results. Any other may be a call. */
  private static final Set<String> SILENT =
      Words.set(
          "insert update delete merge replace with set begin start savepoint lock create drop");

  private static final LoadingCache<Statement, Optional<List<SelectItem<?>>>> RESULTS =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(ResultColumns::results));

  private ResultColumns() {}

  /** False only where the text shows that no result has a column of that name. */
  public static boolean mayInclude(Statement statement, String column) {
    return RESULTS
        .getUnchecked(statement)
        .map(items -> items.stream().anyMatch(item -> mayBeNamed(item, column)))
        .orElse(true);
  }

  /** The names that are certain to be among the columns. */
  public static List<String> certain(Statement statement) {
    return RESULTS.getUnchecked(statement).orElse(List.of()).stream()
        .flatMap(item -> name(item).stream())
        .toList();
  }

  /** Empty if they are unknown. */
  private static Optional<List<SelectItem<?>>> results(Statement statement) {
    Words words = statement.words();
    if (words.has("exec", "execute") || words.is(0, "(", "values")) {
      return Optional.empty();
    }
    Optional<List<SelectItem<?>>> items =
        words.has("select", "returning", "output")
            ? SyntaxTree.of(statement, Iterators.cycle("''")).map(tree -> outermost(tree).toList())
            : Optional.of(List.of());
    return items.filter(found -> !found.isEmpty() || SILENT.contains(words.at(0)));
  }

  private static Stream<SelectItem<?>> outermost(Object node) {
    if (node instanceof SelectItem<?> item) {
      return Stream.of(item);
    }
    return node instanceof ParenthesedStatement || node instanceof BinaryExpression
        ? Stream.empty()
        : SyntaxTree.children(node).stream().flatMap(ResultColumns::outermost);
  }

  /** An engine names an expression after its function, or else after one of its parts. */
  private static boolean mayBeNamed(SelectItem<?> item, String column) {
    Object source = item.getExpression() instanceof Function call ? call.getName() : item;
    boolean all = item.getExpression() instanceof AllColumns;
    return name(item).map(column::equals).orElse(all || Strings.CI.contains("" + source, column));
  }

  private static Optional<String> name(SelectItem<?> item) {
    String own = item.getExpression() instanceof Column column ? column.getColumnName() : null;
    return Optional.ofNullable(item.getAlias() == null ? own : item.getAliasName())
        .map(TableNames::key);
  }
}
