package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.expr.Expression;
import dev.headroom.expr.ExpressionException;
import dev.headroom.expr.Scope;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** An expression at its place in a transaction. Thread-safe. */
final class Formula {
  private final Expression expression;
  private final FailureSite part;
  private final Language language;

  Formula(Sql text, Language language) {
    this.expression = Expression.parse(text.text(), language::variable);
    this.part = new FailureSite("expression", text.place(0));
    this.language = language;
  }

  FailureSite part() {
    return part;
  }

  Set<String> variables() {
    return expression.variables();
  }

  @Nullable Object value(Attempt attempt) throws SQLException {
    return language.stored(
        evaluate(attempt, scope -> Optional.ofNullable(expression.evaluate(scope))).orElse(null));
  }

  boolean isTrue(Attempt attempt) throws SQLException {
    return evaluate(attempt, expression::isTrue);
  }

  long whole(Attempt attempt) throws SQLException {
    return evaluate(attempt, expression::whole);
  }

  private <T> T evaluate(Attempt attempt, Function<Scope, T> question) throws SQLException {
    attempt.running = part;
    try {
      T answer = question.apply(new Variables(attempt, language));
      part.worked();
      return answer;
    } catch (ExpressionException e) {
      throw e.getCause() instanceof SQLException missing
          ? missing
          : part.failure("failed, as " + e.getMessage());
    }
  }

  private record Variables(Attempt attempt, Language language) implements Scope {
    @Override
    public @Nullable Object value(String name) {
      try {
        Object value = attempt.value(name);
        return language.read(value instanceof CsvCell cell ? cell.as(Types.NUMERIC) : value);
      } catch (SQLException e) {
        throw new ExpressionException(e);
      }
    }

    @Override
    public UniformRandomProvider random() {
      return attempt.random::nextLong;
    }
  }
}
