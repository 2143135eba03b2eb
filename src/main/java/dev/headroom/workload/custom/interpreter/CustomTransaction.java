package dev.headroom.workload.custom.interpreter;

import com.google.common.collect.Iterables;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.expr.Scope;
import dev.headroom.random.Rng;
import dev.headroom.sql.SessionUse;
import dev.headroom.sql.Statement;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import dev.headroom.workload.Script;
import dev.headroom.workload.custom.interpreter.StepCompiler.Assignment;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One type of transaction: draws its values, runs its steps, and ends it. Thread-safe. */
public final class CustomTransaction {
  final CustomPlan.Transaction plan;
  private final CustomScript script;
  private final StepCompiler compiled;
  private final Action steps;
  private final boolean takesSessionLocks;

  CustomTransaction(CustomPlan.Transaction plan, CustomScript script) {
    this.plan = plan;
    this.script = script;
    this.compiled = new StepCompiler(plan, script);
    this.steps = Action.inTurn(compiled.outermost);
    this.takesSessionLocks = sql().anyMatch(each -> SessionUse.of(each) == SessionUse.LOCKS);
  }

  boolean isOneStatement() {
    return plan.autoCommit() != null
        ? plan.autoCommit()
        : plan.mayCommitItself() && size() == 1 && compiled.statements.get(0).sql.get(0).isAtomic();
  }

  public int size() {
    return compiled.statements.size();
  }

  List<UserStatement> statements() {
    return compiled.statements;
  }

  Stream<Statement> sql() {
    return compiled.statements.stream().flatMap(each -> each.sql.stream());
  }

  Stream<Script.Source> sources() {
    return compiled.statements.stream()
        .map(each -> new Script.Source(plan.name(), each.id.name(), each.site.place, each.sql));
  }

  Drawn draw(Rng random, int user, boolean autoCommit) {
    Scope scope = new Scope(random, user, script.seed, plan.pgbench() != null);
    compiled.fixed.forEach((name, generator) -> generator.assign(name, scope));
    if (plan.pgbench() != null) {
      script.clients.addTo(scope);
    }
    return new Drawn(scope, Objects.requireNonNullElse(plan.autoCommit(), autoCommit));
  }

  /**
   * Has the server prepare the statements, and tells how many it did. What follows one that may
   * create a table or change a setting cannot be judged without running that. Nor can a branch of a
   * pgbench script, which may be meant for another schema.
   */
  public int prepare(Database database, DbConnection connection, Consumer<String> problems)
      throws SQLException {
    Drawn drawn = draw(Rng.of(0, "sample", 0), 0, true);
    Sequence.replace(drawn.scope.values, () -> 0);
    Attempt sample = drawn.attempt(connection);
    int prepared = 0;
    Iterable<Action> all =
        Iterables.concat(
            Iterables.filter(compiled.outermost, Assignment.class), compiled.statements);
    for (Action action : plan.pgbench() == null ? all : compiled.outermost) {
      if (action instanceof Assignment) {
        tryWithout(action, sample);
      } else if (action instanceof UserStatement statement) {
        try {
          prepared += statement.prepare(connection, sample.values) ? 1 : 0;
        } catch (SQLException e) {
          if (Set.of(ErrorKind.UNREACHABLE, ErrorKind.CONFLICT)
                  .contains(database.dialect().errors().classify(e))
              || connection.jdbc().isClosed()) {
            throw e;
          }
          problems.accept(
              "%s cannot be prepared: %s; correct the statement, or make what it needs in `setup`"
                  .formatted(statement.site.of(plan.name()), database.describe(e)));
        }
        if (!statement.sql.stream()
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
    private final Scope scope;

    /** Each attempt's steps draw the same values from this. */
    private final long seed;

    private final boolean autoCommit;
    private final List<StatementLog.Call> calls = new ArrayList<>();
    private @Nullable Attempt latest;
    private boolean empty;

    private Drawn(Scope scope, boolean autoCommit) {
      this.scope = scope;
      this.seed = scope.random.nextLong();
      this.autoCommit = autoCommit;
    }

    private Attempt attempt(DbConnection connection) {
      return new Attempt(scope, Rng.of(seed, "steps", 0), connection, calls, script.nanoClock);
    }

    @Override
    public Outcome run(DbConnection connection) throws SQLException {
      latest = null;
      boolean commitsItself = autoCommit || plan.pgbench() != null;
      connection.autoCommit(commitsItself);
      Attempt attempt = begin(connection, commitsItself);
      try {
        Outcome outcome = plan.pgbench() == null ? runSteps(attempt) : runScript(attempt);
        empty = outcome == Outcome.COMMITTED && !attempt.foundRows;
        return outcome;
      } catch (SQLException e) {
        if (commitsItself) {
          endOwnTransaction(connection);
        }
        releaseLocks(connection);
        throw e;
      }
    }

    private Attempt begin(DbConnection connection, boolean commitsItself) throws SQLException {
      // Only now is there a connection. A retry finds them taken already.
      Sequence.replace(scope.values, () -> script.sequence.next(connection, commitsItself));
      if (compiled.drawsSequence) {
        script.sequence.reserveSpare(connection, commitsItself);
      }
      latest = attempt(connection);
      return latest;
    }

    /** The next transactions would otherwise join one that the SQL began, and never commit. */
    private void endOwnTransaction(DbConnection connection) {
      Optional<String> rollback = script.dialect.protocol().rollbackInAutoCommit();
      try {
        if (rollback.isPresent()) {
          connection.execute(rollback.get());
        }
      } catch (SQLException e) {
        connection.drop();
      }
    }

    /** The step that would have unlocked may not have run, and every other user would wait. */
    private void releaseLocks(DbConnection connection) {
      if (takesSessionLocks) {
        connection.drop();
      }
    }

    /** Runs the steps in a transaction that the caller has begun, and will roll back. */
    void dryRun(DbConnection connection, Attempt.Observer observer) throws SQLException {
      Attempt attempt = begin(connection, false);
      attempt.observer = observer;
      try {
        steps.run(attempt);
        script.clients.keep(scope.user, scope.values, attempt.values);
        attempt.running = null;
      } catch (SQLException e) {
        releaseLocks(connection);
        throw e;
      }
    }

    /** The part that failed, if a step did. */
    Optional<FailureSite> failedAt() {
      return Optional.ofNullable(latest == null ? null : latest.running);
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
      attempt.onCommit.forEach(Runnable::run);
      return Outcome.COMMITTED;
    }

    private Outcome runScript(Attempt attempt) throws SQLException {
      try {
        steps.run(attempt);
        Outcome outcome = attempt.script.end();
        script.clients.keep(scope.user, scope.values, attempt.values);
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
      return latest != null && (latest.script.committedAny() || (autoCommit && latest.wrote));
    }

    @Override
    public Optional<String> hopelessPart(ErrorKind fault) {
      return failedAt()
          .filter(failed -> failed.isHopeless(fault))
          .map(failed -> failed.of(plan.name()));
    }
  }
}
