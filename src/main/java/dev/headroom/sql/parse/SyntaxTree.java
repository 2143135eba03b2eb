package dev.headroom.sql.parse;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import com.google.common.util.concurrent.MoreExecutors;
import dev.headroom.jvm.Threads;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.Token;
import dev.headroom.sql.Words;
import dev.headroom.sql.literal.TypedLiterals;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.Statements;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** Has JSqlParser read a statement, and finds the nodes of its tree. */
final class SyntaxTree {
  /**
   * The parser backtracks, and some statements would take it hours. Usual ones take milliseconds.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final String LIBRARY = "net.sf.jsqlparser.";

  private SyntaxTree() {}

  /**
   * The statements of a batch; empty if they cannot be parsed. The parser sees no comment and no
   * string's text, so that its rules for them do not matter.
   *
   * @param parameter what stands for the parameter of each index
   */
  static Optional<Statements> of(Statement statement, IntFunction<String> parameter) {
    ExecutorService thread =
        Executors.newSingleThreadExecutor(work -> Threads.daemon("parser", work));
    boolean brackets = statement.syntax().has(Syntax.Trait.BRACKETS);
    try {
      return Optional.ofNullable(
          CCJSqlParserUtil.parseStatements(
              text(statement.words(), parameter),
              thread,
              parser ->
                  parser.withTimeOut(PATIENCE.toMillis()).withSquareBracketQuotation(brackets)));
    } catch (JSQLParserException e) {
      return Optional.empty();
    } finally {
      MoreExecutors.shutdownAndAwaitTermination(thread, PATIENCE);
    }
  }

  private static String text(Words words, IntFunction<String> parameter) {
    List<String> pieces = new ArrayList<>();
    int parameters = 0;
    int end = 0;
    for (Token token : words.tokens()) {
      String piece = token.kind() == Token.Kind.STRING ? "''" : token.text();
      if (token.kind() == Token.Kind.PARAMETER) {
        // The parser knows only a few of the types that may stand before a string.
        int index = pieces.size();
        Collections.fill(pieces.subList(TypedLiterals.start(words, index), index), " ");
        piece = parameter.apply(parameters++);
      }
      pieces.add(token.start() > end ? " " + piece : piece);
      end = token.start() + token.text().length();
    }
    return String.join("", pieces);
  }

  /** The nodes of one kind at and below a node, each before those inside it. */
  static <T> List<T> all(Object root, Class<T> kind) {
    return Streams.stream(Traverser.forGraph(SyntaxTree::children).depthFirstPreOrder(root))
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  /**
   * The library's visitors each skip some clauses, or throw for some statements, so this reads the
   * fields. The table that qualifies a column is only a part of its name.
   */
  static List<Object> children(Object node) {
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof Collection<?> items) {
      children.addAll(items);
    } else if (isOfTree(node.getClass()) && !(node instanceof Column)) {
      for (Field field : FieldUtils.getAllFields(node.getClass())) {
        if (isOfTree(field.getDeclaringClass()) && !Modifier.isStatic(field.getModifiers())) {
          children.add(Failable.get(() -> FieldUtils.readField(field, node, true)));
        }
      }
    }
    return children.stream().filter(Objects::nonNull).toList();
  }

  private static boolean isOfTree(Class<?> type) {
    return type.getName().startsWith(LIBRARY) && !type.getName().startsWith(LIBRARY + "parser.");
  }
}
