package dev.headroom.workload.custom.interpreter;

import com.google.common.collect.Iterables;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.random.Rng;
import dev.headroom.sql.Statement;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One type of transaction: draws its values, runs its steps, and ends it. Thread-safe. */
public final class CustomTransaction {
  /** What the types of one workload share. The clock gives nanoseconds. */
  record Shared(
      ParamValues.Sources sources,
      Sequence sequence,
      ClientVariables clients,
      Dialect dialect,
      LongSupplier clock) {}

  private final CustomPlan.Transaction plan;
  private final Shared shared;
  private final ParamValues draws;
  private final StepCompiler program;
  private final Action steps;
  private final boolean onlySends;

  CustomTransaction(CustomPlan.Transaction plan, Shared shared) {
    this.plan = plan;
    this.shared = shared;
    this.draws = new ParamValues(plan.params(), shared.sources());
    this.program = new StepCompiler(plan, shared.sources(), shared.dialect());
    this.steps = Action.inTurn(program.outermost());
    this.onlySends = program.outermost().stream().allMatch(BoundStatement.class::isInstance);
  }

  boolean runs() {
    return plan.weight() > 0;
  }

  /** With `rows`, there must be a transaction to roll back. */
  boolean isOneStatement() {
    return plan.autoCommit() != null
        ? plan.autoCommit()
        : plan.steps().size() == 1
            && plan.steps().get(0) instanceof Instruction.Send send
            && send.rows() == null
            && size() == 1
            && program.statements().get(0).origin().statements().get(0).isAtomic();
  }

  public int size() {
    return program.statements().size();
  }

  Stream<Script.Source> sources() {
    return program.statements().stream()
        .map(UserStatement::origin)
        .map(
            origin ->
                new Script.Source(
                    plan.name(), origin.id().name(), origin.place(), origin.statements()));
  }

  Drawn draw(Submission submission, boolean autoCommit) {
    Map<String, @Nullable Object> values = draws.next(submission.random(), submission.user());
    if (!onlySends) {
      shared.clients().addSeeds(values);
    }
    if (plan.pgbench() != null) {
      shared.clients().addAll(values, submission.user());
    }
    // A workload of nothing but statements must keep the stream of values that it always had.
    return new Drawn(
        values,
        onlySends ? 0 : submission.random().nextLong(),
        submission.user(),
        Objects.requireNonNullElse(plan.autoCommit(), autoCommit));
  }

  /**
   * Has the server prepare the statements, and tells how many it did. What follows one that may
   * create a table or change a setting cannot be judged without running that. Nor can a branch of a
   * pgbench script, which may be meant for another schema.
   */
  public int prepare(Database database, DbConnection connection, Consumer<String> problems)
      throws SQLException {
    Drawn drawn = draw(new Submission(0, 0, 1, Rng.of(0, "sample", 0), false), true);
    Sequence.replace(drawn.values, () -> 0);
    Attempt sample = drawn.attempt(connection);
    int prepared = 0;
    for (Action action :
        plan.pgbench() == null
            ? Iterables.concat(
                Iterables.filter(program.outermost(), StepCompiler.Assignment.class),
                program.statements())
            : program.outermost()) {
      if (action instanceof StepCompiler.Assignment) {
        tryWithout(action, sample);
      } else if (action instanceof UserStatement statement) {
        try {
          prepared += statement.prepare(connection, sample.values) ? 1 : 0;
        } catch (SQLException e) {
          if (database.dialect().errors().classify(e) == ErrorKind.UNREACHABLE) {
            throw e;
          }
          problems.accept(
              statement.part().of(plan.name()) + " cannot be prepared: " + database.describe(e));
        }
        if (!statement.origin().statements().stream()
            .allMatch(each -> each.isPlain() || each.control() != Statement.Control.NONE)) {
          break;
        }
      } else {
        break;
      }
    }
    return prepared;
  }

  private static void tryWithout(Action assignment, Attempt sample) {
    try {
      assignment.run(sample);
    } catch (SQLException e) {
      // It needs what only a query can give, so its variable stays unknown.
    }
  }

  final class Drawn implements Script.Transaction {
    private final Map<String, @Nullable Object> values;
    private final long seed;
    private final int user;
    private final boolean autoCommit;
    private final List<StatementLog.Call> calls = new ArrayList<>();
    private @Nullable Attempt latest;
    private boolean empty;

    private Drawn(Map<String, @Nullable Object> values, long seed, int user, boolean autoCommit) {
      this.values = values;
      this.seed = seed;
      this.user = user;
      this.autoCommit = autoCommit;
    }

    private Attempt attempt(DbConnection connection) {
      return new Attempt(
          connection, new HashMap<>(values), Rng.of(seed, "steps", 0), user, calls, shared.clock());
    }

    @Override
    public Outcome run(DbConnection connection) throws SQLException {
      latest = null;
      boolean commitsItself = autoCommit || plan.pgbench() != null;
      connection.autoCommit(commitsItself);
      // Only now is there a connection. A retry finds them taken already.
      Sequence.replace(values, () -> shared.sequence().next(connection, commitsItself));
      Attempt attempt = attempt(connection);
      latest = attempt;
      Outcome outcome = plan.pgbench() == null ? runSteps(attempt) : runScript(attempt);
      empty = outcome == Outcome.COMMITTED && !attempt.foundRows;
      return outcome;
    }

    private Outcome runSteps(Attempt attempt) throws SQLException {
      steps.run(attempt);
      attempt.running = null;
      if (attempt.abandoned) {
        attempt.connection.rollback();
        return Outcome.ROLLED_BACK;
      }
      if (!autoCommit) {
        attempt.timed(
            StatementId.COMMIT,
            () -> {
              attempt.connection.commit();
              return StatementLog.UNCOUNTED;
            });
      }
      return Outcome.COMMITTED;
    }

    private Outcome runScript(Attempt attempt) throws SQLException {
      try {
        steps.run(attempt);
        Outcome outcome = attempt.script.end();
        shared.clients().keep(user, values, attempt.values);
        return outcome;
      } catch (SQLException e) {
        attempt.script.recover(attempt.connection);
        throw e;
      }
    }

    @Override
    public StatementLog statements() {
      return new StatementLog(calls, empty);
    }

    @Override
    public boolean partlyCommitted() {
      return latest != null && latest.script.committedAny();
    }

    @Override
    public Optional<String> hopelessPart(ErrorKind fault) {
      return Optional.ofNullable(latest == null ? null : latest.running)
          .filter(failed -> failed.isHopeless(fault))
          .map(failed -> failed.of(plan.name()));
    }
  }
}
