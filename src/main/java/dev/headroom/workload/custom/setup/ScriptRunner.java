package dev.headroom.workload.custom.setup;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.BackendException;
import dev.headroom.db.CodeWords;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.ErrorKind;
import dev.headroom.sql.DumpStatement;
import dev.headroom.sql.ScriptSplitter;
import dev.headroom.sql.Statement;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a setup or a teardown, on a connection of its own, which the script may switch to another
 * schema.
 */
public final class ScriptRunner {
  public enum OnError {
    STOP,
    /** Stops, unless the statement belongs to the server that a dump came from. */
    SUIT_A_DUMP,
    /** As when half of what a teardown drops is not there. */
    GO_ON
  }

  /** Sends each statement, and may look at the database before and after. */
  @FunctionalInterface
  interface Observer {
    void around(DbConnection script, Statement statement, DbConnection.Work send)
        throws SQLException;
  }

  private final Database database;
  private final String label;
  private final Dataset.Progress progress;
  private final List<String> passedOver = new ArrayList<>();

  public ScriptRunner(Database database, String label, Dataset.Progress progress) {
    this.database = database;
    this.label = label;
    this.progress = progress;
  }

  public void run(List<Sql> script, OnError onError) {
    run(script, onError, (connection, statement, send) -> send.run());
  }

  void run(List<Sql> script, OnError onError, Observer observer) {
    double size = Math.max(1, script.stream().mapToLong(Sql::size).sum());
    long before = 0;
    try (DbConnection connection = database.connect()) {
      for (Sql part : script) {
        long start = before;
        try (Stream<String> chunks = part.chunks()) {
          ScriptSplitter splitter =
              ScriptSplitter.ofScript(chunks.iterator(), database.dialect().syntax());
          Runnable report =
              () -> progress.advanced(Math.min(1, (start + splitter.position()) / size));
          for (Optional<Statement> next = splitter.next();
              next.isPresent();
              next = splitter.next()) {
            report.run();
            Statement statement = next.get();
            try {
              observer.around(
                  connection,
                  statement,
                  () -> send(connection, statement, rowsOf(splitter, report)));
            } catch (SQLException e) {
              String place = part.place(statement.line());
              if (onError == OnError.SUIT_A_DUMP
                  && isOfAnotherServer(statement, e)
                  && goesOn(connection)) {
                passedOver.add(place);
              } else if (onError != OnError.GO_ON) {
                throw failure(statement, place, e);
              }
            }
          }
        } catch (BadValueException e) {
          throw database.refusal("the " + label + " " + e.getMessage());
        }
        before += part.size();
      }
      // Closing would undo whatever the script has left open.
      connection.inTransaction(() -> {});
    } catch (SQLException e) {
      if (onError != OnError.GO_ON) {
        throw database.failure("commit the " + label, e);
      }
    }
  }

  /** Empty if every statement was run. */
  Optional<String> remark() {
    return passedOver.stream()
        .findFirst()
        .map(
            first ->
                "passed over %s of the %s's statements, which name an owner, a right or a setting that is not available here; the first is at %s"
                    .formatted(Figures.count(passedOver.size()), label, first));
  }

  private static Iterator<String> rowsOf(ScriptSplitter splitter, Runnable report) {
    return Stream.generate(
            () -> {
              report.run();
              return splitter.nextRows();
            })
        .takeWhile(Optional::isPresent)
        .map(Optional::get)
        .iterator();
  }

  private void send(DbConnection connection, Statement statement, Iterator<String> rows)
      throws SQLException {
    if (new DumpStatement(statement).isNotForThisServer()) {
      return;
    }
    if (new DumpStatement(statement).copiesRows()) {
      database.dialect().copyIn(connection, statement.text(), rows);
      return;
    }
    try {
      connection.execute(new DumpStatement(statement).textForServer());
    } catch (SQLException e) {
      // Only an administrator may name another account as the definer.
      connection.execute(
          new DumpStatement(statement)
              .withoutDefiner()
              .filter(plain -> database.dialect().classify(e) == ErrorKind.NO_RIGHT)
              .orElseThrow(() -> e));
    }
  }

  private boolean isOfAnotherServer(Statement statement, SQLException error) {
    boolean unknown = database.dialect().meansUnknownName(error);
    boolean denied = database.dialect().classify(error) == ErrorKind.NO_RIGHT;
    return (new DumpStatement(statement).setsVariable() && unknown)
        || (new DumpStatement(statement).setsBinaryLogging() && denied)
        || (new DumpStatement(statement).setsOwnerOrRights() && (unknown || denied));
  }

  /** Any other statement may hold rows, whose words are no code. */
  private static boolean holdsOnlyCode(Statement statement) {
    return new DumpStatement(statement).setsOwnerOrRights()
        || statement.text().matches("(?is)(do|begin|signal|if|throw|raiserror|grant|revoke)\\b.*");
  }

  private BackendException failure(Statement statement, String place, SQLException error) {
    String where = "the " + label + " failed at " + place;
    return new DumpStatement(statement).mayHoldSecret()
        ? new BackendException(
            database.backend(),
            "%s with SQL state %s; the server's message could quote a password, so run that statement yourself to see it"
                .formatted(where, error.getSQLState()))
        : new BackendException(
            database.backend(),
            where
                + ": "
                + database.describe(
                    error,
                    holdsOnlyCode(statement)
                        ? CodeWords.of(List.of(statement.text()))
                        : CodeWords.NONE)
                + (database.classify(error) == ErrorKind.NO_SPACE
                    ? "; " + database.remedy(error)
                    : ""),
            error);
  }

  /**
   * Not so inside a transaction that the error has aborted, whose commit would then undo it all.
   */
  private static boolean goesOn(DbConnection connection) {
    try {
      connection.execute("select 1");
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
