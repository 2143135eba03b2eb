package dev.headroom.config.custom;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.SetupScript;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.yaml.Problems;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what is wrong with the user's SQL, as far as that shows without a server. */
record SqlReview(Syntax syntax, Problems problems) {
  record Found(Sql sql, Statement statement) {}

  void review(CustomPlan plan) {
    Optional.ofNullable(plan.setup()).ifPresent(this::reviewSetup);
    statements(plan.teardown());
    plan.transactions().forEach(this::review);
    plan.checks().forEach(check -> requireOneQuery(check.sql(), "the check " + check.name()));
    if (plan.ledger() != null) {
      requireOneQuery(plan.ledger().count(), "the ledger's count");
    }
  }

  private void reviewSetup(SetupScript setup) {
    try {
      setup.outline(syntax);
    } catch (SetupScript.InvalidException e) {
      add(e.part(), e.line(), String.valueOf(e.getMessage()));
    }
  }

  private void review(CustomPlan.Transaction transaction) {
    if (transaction.pgbench() == null) {
      new StepReview(transaction, this).review();
    } else {
      statements(Instruction.sql(transaction.steps()));
    }
    transaction
        .generators()
        .forEach(
            param -> {
              if (param instanceof Param.Query query) {
                requireOneQuery(List.of(query.sql()), "what is in query()");
                statements(List.of(query.sql())).stream()
                    .filter(
                        found ->
                            !List.of("select", "with", "values").contains(found.statement().verb()))
                    .forEach(found -> add(found, "what is in query() must be a select"));
              }
            });
  }

  private void requireOneQuery(List<Sql> sql, String whose) {
    List<Found> all = statements(sql);
    if (all.size() > 1
        || all.stream().anyMatch(found -> !found.statement().parameters().isEmpty())) {
      add(all.get(0), whose + " must be one query, with no parameters");
    }
  }

  /** None if any of it cannot be read, since what would follow from that is only noise. */
  List<Found> statements(List<Sql> all) {
    List<Found> found = new ArrayList<>();
    for (Sql sql : all) {
      try {
        List<Statement> statements = ScriptSplitter.split(sql.text(), syntax);
        if (statements.isEmpty()) {
          throw Statement.noneHere();
        }

        statements.forEach(statement -> found.add(new Found(sql, statement)));
      } catch (BadSqlException e) {
        add(sql, e.line(), String.valueOf(e.getMessage()));
        return List.of();
      }
    }

    for (Found each : found) {
      try {
        each.statement().requireForServer();
      } catch (BadSqlException e) {
        add(each, String.valueOf(e.getMessage()));
      }
    }
    return found;
  }

  void add(Found found, String message) {
    add(found.sql(), found.statement().line(), message);
  }

  void add(Sql sql, int line, String message) {
    problems.add(SqlFiles.place(sql, line), message);
  }
}
