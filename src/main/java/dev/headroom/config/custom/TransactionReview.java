package dev.headroom.config.custom;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.headroom.config.model.CustomPlan.Pgbench;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.expr.Expression;
import dev.headroom.expr.ExpressionException;
import dev.headroom.expr.ParamGenerator;
import dev.headroom.sql.PgbenchScanner;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.parse.ResultColumns;
import dev.headroom.text.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows the values through one transaction, to find those that are not there. */
final class TransactionReview implements Instruction.Visitor {
  private record Use(String name, Sql sql, int line) {}

  private final String transaction;
  private final Map<String, Sql> params;
  private final boolean pgbench;
  private final boolean prepared;
  private final SqlReview review;

  /** For each parameter and statement on some way to here, the variables that it may give. */
  private final List<Predicate<String>> givers = new ArrayList<>();

  /** How many of the givers are there before the first step. */
  private final int preset;

  /** The variables that a step sets on every way to here. */
  private final Set<String> certain = new HashSet<>();

  private final Set<String> assigned = new TreeSet<>();
  private final Set<String> statementNames = new TreeSet<>();
  private final Set<String> inherited = new TreeSet<>();
  private final List<Use> undefined = new ArrayList<>();
  private @Nullable Sql begun;

  TransactionReview(
      String transaction,
      Map<String, Sql> params,
      boolean pgbench,
      boolean prepared,
      SqlReview review) {
    this.transaction = transaction;
    this.params = params;
    this.pgbench = pgbench;
    this.prepared = prepared;
    this.review = review;
    Pgbench.SEEDS.forEach(this::give);
    if (pgbench) {
      List.of(Pgbench.SCALE, Pgbench.CLIENT).forEach(this::give);
    }
    params.forEach((name, expression) -> assign(name, expression, true));
    this.preset = givers.size();
  }

  /** Gives the variables that the steps may read before they set them. */
  Set<String> follow(List<Instruction> steps) {
    visitAll(steps);
    if (begun != null) {
      refuse(begun, "this transaction is never ended; add COMMIT");
    }
    return inherited;
  }

  /** The scripts of pgbench share their variables from one run to the next. */
  void reportUndefined(List<TransactionReview> scripts) {
    for (Use use : undefined) {
      if (scripts.stream()
          .noneMatch(other -> other != this && other.gives(use.name(), other.preset))) {
        String message =
            ":%s is not defined in %s; %s".formatted(use.name(), transaction, remedy(use.name()));
        review.problems().add(use.sql(), use.line(), message);
      }
    }
  }

  private String remedy(String name) {
    if (name.contains(".") && !pgbench) {
      return "before the dot goes the name of an earlier statement, and after it rows or one of its columns";
    }
    return Spelling.nearest(name, Sets.difference(assigned, Set.of(name)))
        .map(near -> "did you mean :" + near + "?")
        .orElse(
            pgbench
                ? "\\set it first, or give it under params as you would with -D"
                : "add it under params, or select a column AS "
                    + name
                    + " in an earlier statement");
  }

  @Override
  public void visit(Instruction.Send step) {
    List<SqlReview.Found> all = review.statements(List.of(step.sql()));
    if (all.size() > 1 && (step.name() != null || step.rows() != null)) {
      review.add(
          all.get(1), "a name or rows belongs to one statement; make this one a step of its own");
    }
    for (SqlReview.Found found : all) {
      Statement statement = found.statement();
      if (statement.control() == Statement.Control.ROLLS_BACK) {
        review.add(found, "a rollback must be a step of its own; write `- rollback`");
      } else if (statement.control() != Statement.Control.NONE) {
        review.add(
            found, "Headroom begins and commits each transaction itself; remove this statement");
      }
      if (statement.hasUnnamedParameter()) {
        review.add(found, "a ? has no name; write :name, and give that a generator under params");
      }
      statement.parameters().forEach(each -> use(each.name(), found.sql(), each.line()));
      givers.add(name -> !name.contains(".") && ResultColumns.mayInclude(statement, name));
    }
    if (step.name() != null && !all.isEmpty()) {
      String own = Instruction.variable(step.name());
      if (!statementNames.add(own) || gives(own + ".rows", 0) || own.equals("commit")) {
        review.add(
            all.get(0),
            "the name " + step.name() + " is taken in " + transaction + "; choose another");
      }
      givers.add((own + ".rows")::equals);
      giveColumns(own + ".", all.get(0).statement());
    }
  }

  @Override
  public void visit(Instruction.Paste step) {
    List<Statement> statements = step.statements().stream().map(this::paste).toList();
    if (step.capture() != Instruction.Capture.NONE) {
      statements.forEach(statement -> giveColumns(step.prefix(), statement));
    }
    if (step.capture() == Instruction.Capture.GSET) {
      ResultColumns.certain(Iterables.getLast(statements))
          .forEach(name -> certain.add(step.prefix() + name));
    }
  }

  private Statement paste(Sql sql) {
    Statement statement = Statement.whole(sql.text(), Syntax.PGBENCH);
    List<String> unbound = new ArrayList<>(PgbenchScanner.variables(statement));
    for (Statement.Parameter each : statement.parameters()) {
      use(variable(each.written()), sql, each.line());
      unbound.remove(each.written());
    }
    for (String written : unbound) {
      String name = variable(written);
      if (!certain.contains(name)) {
        inherited.add(name);
      }
      if (prepared && (assigned.contains(name) || certain.contains(name))) {
        refuse(
            sql,
            ":"
                + written
                + " is in quotes or in a name, where it cannot be bound; use `protocol: simple`");
      }
    }
    if (statement.control() != Statement.Control.NONE) {
      begun = statement.control() == Statement.Control.BEGINS ? sql : null;
    }
    return statement;
  }

  @Override
  public void visit(Instruction.Draw step) {
    step.params().forEach((name, expression) -> assign(variable(name), expression, !pgbench));
    step.params().keySet().forEach(name -> certain.add(variable(name)));
  }

  @Override
  public void visit(Instruction.If step) {
    read(step.test(), false);
    Set<String> before = Set.copyOf(certain);
    int known = givers.size();
    visitAll(step.then());
    Set<String> afterThen = Set.copyOf(certain);
    certain.retainAll(before);
    // In a script, an earlier run may have taken the other branch.
    List<Predicate<String>> hidden = givers.subList(pgbench ? givers.size() : known, givers.size());
    List<Predicate<String>> ofThen = List.copyOf(hidden);
    hidden.clear();
    visitAll(step.otherwise());
    givers.addAll(ofThen);
    certain.retainAll(afterThen);
  }

  @Override
  public void visit(Instruction.ForEach step) {
    String name = step.over().text();
    if (!gives(name + ".rows", 0)) {
      String remedy =
          Spelling.nearest(name, statementNames)
              .map(near -> "did you mean " + near + "?")
              .orElse("give the statement a name");
      refuse(
          step.over(),
          "for-each needs the name of an earlier statement or of a list, and %s is neither; %s"
              .formatted(name, remedy));
    }
    visitAll(step.body());
  }

  @Override
  public void visit(Instruction.Repeat step) {
    read(step.times(), false);
    visitAll(step.body());
  }

  @Override
  public void visit(Instruction.Pause step) {
    read(step.length(), false);
  }

  @Override
  public void visit(Instruction.Rollback step) {}

  @Override
  public void visit(Instruction.Pipeline step) {
    visitAll(step.body());
  }

  private void assign(String name, Sql expression, boolean underParams) {
    if (read(expression, underParams)) {
      givers.add((name + ".rows")::equals);
    }
    give(name);
  }

  /** Tells whether the expression is a list. */
  private boolean read(Sql text, boolean underParams) {
    try {
      Expression expression = Expression.parse(text.text());
      expression.variables().forEach(name -> use(variable(name), text, 0));
      if (!underParams
          && (expression.calls(ParamGenerator.LIST) || !expression.sources().isEmpty())) {
        refuse(
            text,
            "csv, query, sequence and list belong under params; put it there, and use its :name here");
      }
      return expression.calls(ParamGenerator.LIST);
    } catch (ExpressionException e) {
      refuse(text, "this expression cannot be read: " + e.getMessage());
      return false;
    }
  }

  private void use(String name, Sql sql, int line) {
    if (!certain.contains(name)) {
      inherited.add(name);
      if (!gives(name, 0)) {
        undefined.add(new Use(name, sql, line));
      }
    }
  }

  private void give(String name) {
    assigned.add(name);
    givers.add(name::equals);
  }

  private void giveColumns(String prefix, Statement statement) {
    givers.add(
        name ->
            name.startsWith(prefix)
                && ResultColumns.mayInclude(
                    statement, name.substring(prefix.length()).toLowerCase(Locale.ROOT)));
  }

  private boolean gives(String name, int firstGiver) {
    return givers.stream().skip(firstGiver).anyMatch(giver -> giver.test(name));
  }

  private String variable(String written) {
    return pgbench ? Pgbench.variable(written, params) : Instruction.variable(written);
  }

  private void refuse(Sql at, String message) {
    review.problems().add(at, 0, message);
  }
}
