package dev.headroom.selftest;

import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.BackendException;
import dev.headroom.db.error.ErrorKind;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs checks, and turns the end of each into a result, so that one failure hides no other.
 *
 * @param stopIfAsked throws once the user has asked to stop
 */
record Checker(Database database, Consumer<CheckResult> results, Runnable stopIfAsked) {
  /** The server is set up in a way that leaves nothing to check. */
  static final class NotApplicable extends RuntimeException {
    NotApplicable(String reason) {
      super(reason);
    }
  }

  /** Tells whether it passed. */
  boolean check(String name, DbConnection.Work check) {
    return run(name, Optional.empty(), check);
  }

  /** Checks what a run can do without, if the account lacks this right. */
  boolean checkIfAllowed(String name, String right, DbConnection.Work check) {
    return run(name, Optional.of(right), check);
  }

  void skip(String name, String reason) {
    results.accept(new CheckResult(name, CheckResult.Status.SKIPPED, reason));
  }

  private boolean run(String name, Optional<String> right, DbConnection.Work check) {
    stopIfAsked.run();
    CheckResult result = resultOf(name, right, check);
    // A request to stop breaks the connection, which is no fault of the server's.
    stopIfAsked.run();
    results.accept(result);
    return result.status() == CheckResult.Status.PASSED;
  }

  private CheckResult resultOf(String name, Optional<String> right, DbConnection.Work check) {
    try {
      check.run();
      return new CheckResult(name, CheckResult.Status.PASSED, "");
    } catch (Mismatch e) {
      return failed(name, database.backend().redact(String.valueOf(e.getMessage())));
    } catch (NotApplicable e) {
      return new CheckResult(name, CheckResult.Status.SKIPPED, String.valueOf(e.getMessage()));
    } catch (BackendException e) {
      return failed(name, e.reason());
    } catch (SQLException e) {
      if (right.isPresent() && database.classify(e) == ErrorKind.NO_RIGHT) {
        return new CheckResult(
            name, CheckResult.Status.NO_RIGHT, database.describe(e) + "; it needs " + right.get());
      }
      return failed(name, database.withRemedy(database.describe(e), e));
    }
  }

  private static CheckResult failed(String name, String why) {
    return new CheckResult(name, CheckResult.Status.FAILED, why);
  }
}
