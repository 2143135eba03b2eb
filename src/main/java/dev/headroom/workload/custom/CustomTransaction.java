package dev.headroom.workload.custom;

import static java.util.function.Predicate.not;

import com.google.common.primitives.ImmutableLongArray;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.Param;
import dev.headroom.config.model.Sql;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.ErrorKind;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Rng;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One type of transaction: its statements, and the values that pass between them. Thread-safe. */
final class CustomTransaction {
  private final CustomPlan.Transaction plan;
  private final List<BoundStatement> statements = new ArrayList<>();
  private final ParamValues draws;
  private final Sequence sequence;

  CustomTransaction(
      CustomPlan.Transaction plan, List<Sql.Located> sql, ParamValues draws, Sequence sequence) {
    this.plan = plan;
    this.draws = draws;
    this.sequence = sequence;
    // From the last, so that each knows which of its columns are wanted later.
    Set<String> wanted = new HashSet<>();
    for (int index = sql.size() - 1; index >= 0; index--) {
      BoundStatement statement = new BoundStatement(sql.get(index), Set.copyOf(wanted));
      statements.add(0, statement);
      statement.parameters().stream().filter(not(plan.params()::containsKey)).forEach(wanted::add);
    }
  }

  boolean runs() {
    return plan.weight() > 0;
  }

  boolean isOneStatement() {
    return statements.size() == 1 && statements.get(0).statement().isAtomic();
  }

  Script.Transaction draw(Submission submission, boolean autoCommit) {
    return new Drawn(draws.next(submission), autoCommit);
  }

  /**
   * Has the server prepare the statements, and tells how many it did. What follows one that may
   * create a table or change a setting cannot be judged without running that.
   */
  int prepare(Database database, DbConnection connection, Consumer<String> problems)
      throws SQLException {
    Map<String, @Nullable Object> sample =
        draws.next(new Submission(0, 0, 1, Rng.of(0, "sample", 0), false));
    sample.replaceAll(
        (name, value) ->
            value instanceof Param.Sequence from ? ParamValues.narrow(from.start()) : value);
    int prepared = 0;
    for (BoundStatement statement : statements) {
      try {
        prepared += statement.prepare(database.dialect(), connection, sample) ? 1 : 0;
      } catch (SQLException e) {
        if (database.dialect().classify(e) == ErrorKind.UNREACHABLE) {
          throw e;
        }
        problems.accept(describe(statement) + " cannot be prepared: " + database.describe(e));
      }
      if (!statement.statement().isPlain()) {
        break;
      }
    }
    return prepared;
  }

  int size() {
    return statements.size();
  }

  private String describe(BoundStatement statement) {
    return "the statement of " + plan.name() + " at " + statement.place();
  }

  private final class Drawn implements Script.Transaction {
    private final Map<String, @Nullable Object> values;
    private final boolean autoCommit;
    private @Nullable BoundStatement running;
    private ImmutableLongArray rows = ImmutableLongArray.of();

    Drawn(Map<String, @Nullable Object> values, boolean autoCommit) {
      this.values = values;
      this.autoCommit = autoCommit;
    }

    @Override
    public Outcome run(DbConnection connection) throws SQLException {
      running = null;
      // Only now is there a connection. A retry finds them taken already.
      for (Map.Entry<String, @Nullable Object> entry : values.entrySet()) {
        if (entry.getValue() instanceof Param.Sequence from) {
          entry.setValue(ParamValues.narrow(from.start() + sequence.next(connection, autoCommit)));
        }
      }
      ImmutableLongArray.Builder counted = ImmutableLongArray.builder(statements.size());
      for (BoundStatement statement : statements) {
        running = statement;
        counted.add(statement.run(connection, values));
      }
      rows = counted.build();
      running = null;
      if (!autoCommit) {
        connection.commit();
      }
      return Outcome.COMMITTED;
    }

    @Override
    public ImmutableLongArray rows() {
      return rows;
    }

    @Override
    public Optional<String> hopelessPart(ErrorKind fault) {
      return Optional.ofNullable(running)
          .filter(failed -> failed.isHopeless(fault))
          .map(CustomTransaction.this::describe);
    }
  }
}
