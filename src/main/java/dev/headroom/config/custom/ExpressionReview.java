package dev.headroom.config.custom;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.yaml.Problems;
import dev.headroom.expr.Expression;
import dev.headroom.expr.ExpressionException;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads the expressions of a workload before anything connects. */
final class ExpressionReview {
  private ExpressionReview() {}

  /** Its variables; none if it cannot be read, which is then among the problems. */
  static Set<String> variables(Sql expression, UnaryOperator<String> naming, Problems problems) {
    try {
      return Expression.parse(expression.text(), naming).variables();
    } catch (ExpressionException e) {
      problems.add(
          SqlFiles.place(expression, 0), "this expression cannot be read: " + e.getMessage());
      return Set.of();
    }
  }
}
