package dev.headroom.workload.custom.interpreter;

import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.KeySample;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.telemetry.Source;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The user's transactions, as one engine takes them. */
public final class CustomScript implements Script {
  private final List<CustomTransaction> routines = new ArrayList<>();
  private final boolean autoCommit;

  /** The clock gives nanoseconds. */
  public CustomScript(
      CustomPlan plan,
      Map<String, KeySample> keys,
      long seed,
      Dialect dialect,
      LongSupplier clock) {
    CustomTransaction.Shared shared =
        new CustomTransaction.Shared(
            new ParamValues.Sources(plan.files(), keys, seed),
            new Sequence(),
            new ClientVariables(plan, seed),
            dialect,
            clock);
    plan.transactions().forEach(each -> routines.add(new CustomTransaction(each, shared)));
    autoCommit = running().allMatch(CustomTransaction::isOneStatement);
  }

  /** Those that have a weight. */
  public Stream<CustomTransaction> running() {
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

  @Override
  public List<Source> sources() {
    return running().flatMap(CustomTransaction::sources).toList();
  }
}
