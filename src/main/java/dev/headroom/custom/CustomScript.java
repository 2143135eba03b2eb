package dev.headroom.custom;

import dev.headroom.plan.CustomPlan;
import dev.headroom.plan.Engine;
import dev.headroom.plan.Sql;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.util.List;
import java.util.stream.Stream;

/** The user's transactions, as one engine takes them. */
final class CustomScript implements Script {
  private final List<Routine> routines;
  private final boolean autoCommit;

  CustomScript(CustomPlan plan, long seed, Engine engine) {
    Sequence sequence = new Sequence();
    routines =
        plan.transactions().stream()
            .map(
                each ->
                    new Routine(
                        each,
                        Sql.statements(each.sql(), engine),
                        new Draws(each.params(), plan.files(), seed),
                        sequence))
            .toList();
    autoCommit = running().allMatch(Routine::isOneStatement);
  }

  /** Those that have a weight. */
  Stream<Routine> running() {
    return routines.stream().filter(Routine::runs);
  }

  @Override
  public boolean autoCommit() {
    return autoCommit;
  }

  @Override
  public Transaction draw(Submission submission) {
    return routines.get(submission.type()).draw(submission, autoCommit);
  }
}
