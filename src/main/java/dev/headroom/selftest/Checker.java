package dev.headroom.selftest;

import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.BackendException;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.selftest.CheckResult.Status;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

  /** Tells whether the check passed. */
  boolean check(String name, DbConnection.Work check) {
    return checkIfAllowed(name, null, check);
  }

  /** With a {@code right}, the check is of something that a run can do without. */
  boolean checkIfAllowed(String name, @Nullable String right, DbConnection.Work check) {
    stopIfAsked.run();
    CheckResult result = resultOf(name, right, check);
    // A request to stop breaks the connection, which is no fault of the server's.
    stopIfAsked.run();
    results.accept(result);
    return result.status() == Status.PASSED;
  }

  void skip(String name, String reason) {
    results.accept(new CheckResult(name, Status.SKIPPED, reason));
  }

  private CheckResult resultOf(String name, @Nullable String right, DbConnection.Work check) {
    try {
      check.run();
      return new CheckResult(name, Status.PASSED, "");
    } catch (Mismatch e) {
      return new CheckResult(
          name, Status.FAILED, database.backend().redact(String.valueOf(e.getMessage())));
    } catch (NotApplicable e) {
      return new CheckResult(name, Status.SKIPPED, String.valueOf(e.getMessage()));
    } catch (BackendException e) {
      return new CheckResult(name, Status.FAILED, e.reason());
    } catch (SQLException e) {
      return right != null && database.classify(e) == ErrorKind.NO_RIGHT
          ? new CheckResult(name, Status.NO_RIGHT, database.describe(e) + "; it needs " + right)
          : new CheckResult(name, Status.FAILED, database.withRemedy(database.describe(e), e));
    }
  }
}
