package dev.headroom.workload.custom.data;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.BackendException;
import dev.headroom.db.error.CodeWords;
import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.ErrorKind;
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
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Runs a setup or a teardown on its own connection, whose schema the script may switch. */
final class ScriptRunner {
  enum OnError {
    STOP,
    /** Stops, unless the statement belongs to the server that a dump came from. */
    SUIT_A_DUMP,
    /** Goes on, as when half of what a teardown drops is not there. */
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
  private final OnError onError;
  private final Observer observer;
  private final List<String> passedOver = new ArrayList<>();

  ScriptRunner(Database database, String label, OnError onError, Observer observer) {
    this.database = database;
    this.label = label;
    this.onError = onError;
    this.observer = observer;
  }

  static void tearDown(Database database, List<Sql> script, OnError onError) {
    new ScriptRunner(database, "teardown", onError, (connection, statement, send) -> send.run())
        .run(script, fraction -> {});
  }

  void run(List<Sql> script, Dataset.Progress progress) {
    double size = Math.max(1, script.stream().mapToLong(Sql::size).sum());
    long before = 0;
    try (DbConnection connection = database.connect()) {
      for (Sql part : script) {
        long start = before;
        run(connection, part, at -> progress.advanced(Math.min(1, (start + at) / size)));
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

  private void run(DbConnection connection, Sql part, LongConsumer position) {
    try (Stream<String> chunks = part.chunks()) {
      ScriptSplitter splitter =
          ScriptSplitter.ofScript(chunks.iterator(), database.dialect().syntax());
      Runnable report = () -> position.accept(splitter.position());
      for (Optional<Statement> next = splitter.next(); next.isPresent(); next = splitter.next()) {
        report.run();
        Statement statement = next.get();
        Iterator<String> rows = splitter.rows().peek(chunk -> report.run()).iterator();
        try {
          observer.around(connection, statement, () -> send(connection, statement, rows));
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
  }

  /** Empty if every statement was run. */
  Optional<String> remark() {
    return passedOver.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "passed over %s of the %s's statements, which name an owner, a right or a setting that is not available here; the first is at %s"
                .formatted(Figures.count(passedOver.size()), label, passedOver.get(0)));
  }

  private void send(DbConnection connection, Statement statement, Iterator<String> rows)
      throws SQLException {
    DumpStatement dump = new DumpStatement(statement);
    if (dump.isNotForThisServer()) {
      return;
    }
    if (dump.copiesRows()) {
      database.dialect().protocol().copyIn(connection.jdbc(), statement.text(), rows);
      return;
    }
    try {
      connection.execute(dump.textForServer());
    } catch (SQLException e) {
      // Only an administrator may name another account as the definer.
      boolean denied = database.dialect().errors().classify(e) == ErrorKind.NO_RIGHT;
      connection.execute(dump.withoutDefiner().filter(plain -> denied).orElseThrow(() -> e));
    }
  }

  private boolean isOfAnotherServer(Statement statement, SQLException error) {
    boolean unknown = database.dialect().errors().detail(error) == ErrorCodes.Detail.UNKNOWN_NAME;
    boolean denied = database.dialect().errors().classify(error) == ErrorKind.NO_RIGHT;
    DumpStatement dump = new DumpStatement(statement);
    return (dump.setsVariable() && unknown)
        || (dump.setsBinaryLogging() && denied)
        || (dump.setsOwnerOrRights() && (unknown || denied));
  }

  /** Any other statement may hold rows, whose words are no code. */
  private static boolean holdsOnlyCode(Statement statement) {
    return new DumpStatement(statement).setsOwnerOrRights()
        || statement.text().matches("(?is)(do|begin|signal|if|throw|raiserror|grant|revoke)\\b.*");
  }

  private BackendException failure(Statement statement, String place, SQLException error) {
    String where = "the " + label + " failed at " + place;
    if (new DumpStatement(statement).mayHoldSecret()) {
      return database.refusal(
          "%s with SQL state %s; the server's message could quote a password, so run that statement yourself to see it"
              .formatted(where, error.getSQLState()));
    }
    List<String> code = holdsOnlyCode(statement) ? List.of(statement.text()) : List.of();
    String said = where + ": " + database.describe(error, CodeWords.of(code, List.of()));
    boolean full = database.classify(error) == ErrorKind.NO_SPACE;
    return new BackendException(
        database.backend(), full ? database.withRemedy(said, error) : said, error);
  }

  /** False inside a transaction that the error has aborted, whose commit would then undo it all. */
  private static boolean goesOn(DbConnection connection) {
    try {
      connection.execute("select 1");
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
