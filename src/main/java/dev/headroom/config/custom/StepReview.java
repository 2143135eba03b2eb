package dev.headroom.config.custom;

import com.google.common.collect.Maps;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.sql.Statement;
import dev.headroom.sql.parse.ResultColumns;
import dev.headroom.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the values through the steps of one transaction, to find those that are not there. */
final class StepReview {
  /** What the steps so far may have given. */
  private record Known(
      Map<String, Param> params, List<Statement> statements, Map<String, Statement> named) {
    Known() {
      this(new HashMap<>(), new ArrayList<>(), new HashMap<>());
    }

    Known plus(Known more) {
      params.putAll(more.params);
      statements.addAll(more.statements);
      named.putAll(more.named);
      return this;
    }

    boolean hasRows(String name) {
      return named.containsKey(name) || params.get(name) instanceof Param.ListOf;
    }

    boolean has(String name) {
      int dot = name.indexOf('.');
      if (dot < 0) {
        return params.containsKey(name)
            || statements.stream().anyMatch(each -> ResultColumns.mayInclude(each, name));
      }
      Statement source = named.get(name.substring(0, dot));
      return name.endsWith(".rows")
          ? hasRows(name.substring(0, dot))
          : source != null && ResultColumns.mayInclude(source, name.substring(dot + 1));
    }
  }

  private final CustomPlan.Transaction transaction;
  private final SqlReview sql;
  private final Set<String> names = new HashSet<>();

  StepReview(CustomPlan.Transaction transaction, SqlReview sql) {
    this.transaction = transaction;
    this.sql = sql;
  }

  void review() {
    Known known = new Known();
    draw(transaction.params(), known);
    follow(transaction.steps(), known);
    List<Sql> sent = Instruction.sql(transaction.steps());
    boolean alone =
        transaction.steps().size() == 1
            && transaction.steps().get(0) instanceof Instruction.Send send
            && send.rows() == null;
    if (Boolean.TRUE.equals(transaction.autoCommit())
        && !sent.isEmpty()
        && (!alone || known.statements().size() > 1)) {
      sql.add(
          sent.get(0),
          0,
          "autocommit is for one statement with no `rows`, and "
              + transaction.name()
              + " has more; remove it");
    }
  }

  private void follow(List<Instruction> steps, Known known) {
    for (Instruction step : steps) {
      if (step instanceof Instruction.Send send) {
        send(send, known);
      } else if (step instanceof Instruction.Draw draw) {
        draw(draw.params(), known);
      } else if (step instanceof Instruction.If branch) {
        read(branch.test(), known);
        Known then = new Known().plus(known);
        int before = known.statements().size();
        follow(branch.then(), then);
        follow(branch.otherwise(), known);
        then.statements().subList(0, before).clear();
        known.plus(then);
      } else if (step instanceof Instruction.Repeat loop) {
        read(loop.times(), known);
        follow(loop.body(), known);
      } else if (step instanceof Instruction.ForEach loop) {
        if (!known.hasRows(loop.over().text())) {
          sql.add(
              loop.over(),
              0,
              "for-each needs the name of an earlier statement or of a list, and "
                  + loop.over().text()
                  + " is neither"
                  + Spelling.nearest(loop.over().text(), known.named().keySet())
                      .map(near -> "; did you mean " + near + "?")
                      .orElse("; give the statement a name"));
        }
        follow(loop.body(), known);
      }
    }
  }

  /** Generators come first, and then the expressions in their order. */
  private void draw(Map<String, Param> params, Known known) {
    known.params().putAll(Maps.filterValues(params, param -> !(param instanceof Param.Computed)));
    params.forEach(
        (name, param) -> {
          if (param instanceof Param.Computed computed) {
            read(computed.expression(), known);
            known.params().put(name, param);
          }
        });
  }

  private void send(Instruction.Send send, Known known) {
    List<SqlReview.Found> all = sql.statements(List.of(send.sql()));
    if (all.size() > 1 && (send.name() != null || send.rows() != null)) {
      sql.add(
          all.get(1), "a name or rows belongs to one statement; make this one a step of its own");
    }
    for (SqlReview.Found found : all) {
      Statement statement = found.statement();
      if (statement.control() != Statement.Control.NONE) {
        sql.add(
            found,
            statement.control() == Statement.Control.ROLLS_BACK
                ? "a rollback must be a step of its own; write `- rollback`"
                : "Headroom begins and commits each transaction itself; remove this statement");
      }
      if (statement.hasUnnamedParameter()) {
        sql.add(found, "a ? has no name; write :name, and give that a generator under params");
      }
      statement.parameters().forEach(each -> use(each.name(), found.sql(), each.line(), known));
      known.statements().add(statement);
    }
    if (send.name() != null && !all.isEmpty()) {
      String name = Instruction.variable(send.name());
      if (!names.add(name) || known.hasRows(name) || name.equals("commit")) {
        sql.add(
            all.get(0),
            "the name " + send.name() + " is taken in " + transaction.name() + "; choose another");
      }
      known.named().put(name, all.get(0).statement());
    }
  }

  private void read(Sql expression, Known known) {
    ExpressionReview.variables(expression, Instruction::variable, sql.problems()).stream()
        .filter(name -> !CustomPlan.Pgbench.SEEDS.contains(name))
        .forEach(name -> use(name, expression, 0, known));
  }

  private void use(String name, Sql where, int line, Known known) {
    if (!known.has(name)) {
      String remedy =
          name.contains(".")
              ? "before the dot goes the name of an earlier statement, and after it rows or one of its columns"
              : Spelling.nearest(name, known.params().keySet())
                  .map(near -> "did you mean :" + near + "?")
                  .orElse(
                      "add it under params, or select a column AS "
                          + name
                          + " in an earlier statement");
      sql.add(where, line, ":" + name + " is not defined in " + transaction.name() + "; " + remedy);
    }
  }
}
