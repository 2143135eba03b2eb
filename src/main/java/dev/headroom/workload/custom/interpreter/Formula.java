package dev.headroom.workload.custom.interpreter;

import dev.headroom.expr.Expression;
import dev.headroom.expr.Scope;
import dev.headroom.text.BadValueException;
import java.sql.SQLException;
import java.util.function.BiFunction;

/** An expression at its place in a transaction. */
record Formula(Expression expression, FailureSite site) {
  <T> T evaluate(Attempt attempt, BiFunction<Expression, Scope, T> question) throws SQLException {
    attempt.running = site;
    try {
      T answer = question.apply(expression, attempt);
      site.worked();
      return answer;
    } catch (BadValueException e) {
      throw e.getCause() instanceof SQLException missing
          ? missing
          : site.failure("failed, as " + e.getMessage());
    }
  }

  long whole(Attempt attempt) throws SQLException {
    return evaluate(attempt, Expression::whole);
  }

  void assign(String name, Attempt attempt) throws SQLException {
    evaluate(attempt, (value, scope) -> value.assign(name, scope));
  }
}
