package dev.headroom.sql.parse;

import static java.util.concurrent.Executors.newSingleThreadExecutor;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.ImmutableMap;
import com.google.common.graph.Traverser;
import com.google.common.util.concurrent.MoreExecutors;
import dev.headroom.jvm.Threads;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.literal.TypedLiterals;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.Statements;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Has JSqlParser read a statement, and finds the nodes of its tree. */
final class SyntaxTree {
  /** The parser backtracks, so a rare statement could take it hours. Most take milliseconds. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Usual forms that the parser does not know, each with one that has the same columns. */
  private static final Map<String, String> REWRITES =
      ImmutableMap.of(
          " (lock in share mode|sql_no_cache|binary(?= )|top ?\\( ?1 ?\\))", "",
          " with ?\\([a-z, ]*lock[a-z, ]*\\)", "",
          "^delete from (\\S+) (output [^;]*?) where", "delete $1 $2 from $1 where",
          "^merge (?!into)", "merge into ",
          "\\) select scope_identity", "); select scope_identity");

  private static final Pattern NODES = Pattern.compile("net\\.sf\\.jsqlparser\\.(?!parser).*");

  private SyntaxTree() {}

  /**
   * The statements of a batch; empty if they cannot be parsed. The parser sees no comment and no
   * string's text, so that its rules for them do not matter.
   *
   * @param values what stands for the parameters, in their order
   */
  static Optional<Statements> of(Statement statement, Iterator<String> values) {
    String text = text(statement, values);
    for (Map.Entry<String, String> rewrite : REWRITES.entrySet()) {
      text = text.replaceAll("(?i)" + rewrite.getKey(), rewrite.getValue());
    }
    boolean brackets = statement.syntax().has(Syntax.Trait.BRACKETS);
    Consumer<CCJSqlParser> settings =
        parser -> parser.withTimeOut(PATIENCE.toMillis()).withSquareBracketQuotation(brackets);
    ExecutorService thread = newSingleThreadExecutor(work -> Threads.daemon("parser", work));
    try {
      return Optional.ofNullable(CCJSqlParserUtil.parseStatements(text, thread, settings));
    } catch (JSQLParserException e) {
      return Optional.empty();
    } finally {
      MoreExecutors.shutdownAndAwaitTermination(thread, PATIENCE);
    }
  }

  private static String text(Statement statement, Iterator<String> values) {
    StringBuilder sql = new StringBuilder();
    Token last = statement.words().tokens().get(0);
    for (Token token : statement.words().tokens()) {
      sql.append(token.start() > last.start() + last.text().length() ? " " : "");
      if (token.kind() != Token.Kind.PARAMETER) {
        sql.append(token.kind() == Token.Kind.STRING ? "''" : token.text());
      } else if (last.name().equals("interval")) {
        sql.append(values.next());
      } else {
        // The parser knows only a few of the types that may stand before a string.
        TypedLiterals.append(sql, values.next(), "", statement.syntax());
      }
      last = token;
    }
    return sql.toString();
  }

  /** The nodes of one kind at and below a node, each before those inside it. */
  static <T> List<T> all(Object root, Class<T> kind) {
    Iterable<Object> nodes =
        Traverser.<Object>forGraph(SyntaxTree::children).depthFirstPreOrder(root);
    return FluentIterable.from(nodes).filter(kind).toList();
  }

  /**
   * The library's visitors each skip some clauses, or throw for some statements, so this reads the
   * fields. The table that qualifies a column is only a part of its name.
   */
  static List<?> children(Object node) {
    Stream<?> children =
        node instanceof Collection<?> items
            ? items.stream()
            : Stream.of(FieldUtils.getAllFields(node.getClass()))
                .filter(field -> isOfTree(field) && !(node instanceof Column))
                .map(field -> Failable.get(() -> FieldUtils.readField(field, node, true)));
    return children.filter(Objects::nonNull).toList();
  }

  private static boolean isOfTree(Field field) {
    return NODES.matcher(field.getDeclaringClass().getName()).matches()
        && !Modifier.isStatic(field.getModifiers());
  }
}
