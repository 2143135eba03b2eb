package dev.headroom.workload.custom;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Sql;
import dev.headroom.db.Dialect;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The user's transactions, as one engine takes them. */
final class CustomScript implements Script {
  private final List<CustomTransaction> routines = new ArrayList<>();
  private final boolean autoCommit;

  CustomScript(CustomPlan plan, long seed, Dialect dialect) {
    Sequence sequence = new Sequence();
    for (CustomPlan.Transaction each : plan.transactions()) {
      List<Sql.Located> sql = Sql.statements(each.sql(), dialect.syntax());
      routines.add(
          new CustomTransaction(
              each, sql, new ParamValues(each.params(), plan.files(), seed), sequence));
    }
    autoCommit = running().allMatch(CustomTransaction::isOneStatement);
  }

  /** Those that have a weight. */
  Stream<CustomTransaction> running() {
    return routines.stream().filter(CustomTransaction::runs);
  }

  @Override
  public boolean autoCommit() {
    return autoCommit;
  }

  @Override
  public int statementCount() {
    return running().mapToInt(CustomTransaction::size).sum();
  }

  @Override
  public Transaction draw(Submission submission) {
    return routines.get(submission.type()).draw(submission, autoCommit);
  }
}
