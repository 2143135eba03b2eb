package dev.headroom.db.catalog;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Statement;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.SetupStatement;
import dev.headroom.sql.effect.Writes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the objects that a session creates and drops with statements which do not name them, such
 * as a call. It never takes another session's work for this one's; where it cannot tell, it finds
 * nothing.
 *
 * <p>Where DDL is transactional, the new objects are those that the session sees before it commits
 * and an observer does not. Where the server counts statements, they are those that appear while no
 * other session has run DDL.
 */
public final class SessionDdl {
  /** Is told before the statement is committed, if the engine allows that, and may throw. */
  public interface Listener {
    void created(SchemaObject object);

    void dropping(SchemaObject table, Catalog.Found found);
  }

  private final Catalog session;
  private final Catalog observer;
  private final long othersAtStart;

  public SessionDdl(Catalog session, Catalog observer) throws SQLException {
    this.session = session;
    this.observer = observer;
    this.othersAtStart = ddlOfOthers();
  }

  /** Whether the server tells of an open transaction that the statements' first words do not. */
  public boolean hasOpenTransaction() throws SQLException {
    return !session.connection().jdbc().getAutoCommit()
        || !session.list(".open-transaction", row -> true).isEmpty();
  }

  public void run(
      Statement statement, boolean inTransaction, DbConnection.Work send, Listener listener)
      throws SQLException {
    if (session.query(".uncommitted-objects").isPresent() && needsWatching(statement)) {
      DbConnection.Work watched =
          () -> {
            send.run();
            reportUncommitted(listener);
          };
      if (inTransaction) {
        watched.run();
      } else {
        session.connection().inTransaction(watched);
      }
    } else if (session.query(".all-objects").isPresent()
        && new SetupStatement(statement).runsOtherStatements()) {
      compareListings(send, listener);
    } else {
      send.run();
    }
  }

  /** A block that commits by itself cannot be run inside a transaction. */
  private boolean needsWatching(Statement statement) throws SQLException {
    SetupStatement setup = new SetupStatement(statement);
    if (setup.runsOtherStatements()) {
      for (SchemaObject procedure : Writes.of(statement).procedures()) {
        if (observer.mayCommit(procedure)) {
          return false;
        }
      }
      return !setup.mayCommitInside();
    }
    if (setup.mayCallRoutines()) {
      for (SchemaObject function : Writes.of(statement).functions()) {
        if (session.mayWrite(function)) {
          return true;
        }
      }
    }
    return setup.createsUnknownKind() || setup.mayDropTables();
  }

  private void reportUncommitted(Listener listener) throws SQLException {
    for (SchemaObject address : session.list(".uncommitted-drops", Catalog::named)) {
      for (Catalog.Found found : observer.find(address)) {
        if (found.identity().startsWith("table ")) {
          listener.dropping(address, found);
        }
      }
    }
    DbConnection.RowReader<Map.Entry<SchemaObject, String>> withAddress =
        row -> Map.entry(Catalog.named(row), row.getString(4));
    for (Map.Entry<SchemaObject, String> each : session.list(".uncommitted-objects", withAddress)) {
      if (observer.find(SchemaObject.byAddress(each.getValue())).isEmpty()) {
        listener.created(each.getKey());
      }
    }
  }

  private void compareListings(DbConnection.Work send, Listener listener) throws SQLException {
    long start = observer.clock();
    Set<SchemaObject> before = new HashSet<>(observer.list(".all-objects", Catalog::named));
    try {
      send.run();
    } catch (SQLException e) {
      // What a procedure has created before its error stays.
      if (session.connection().recover()) {
        reportAppeared(before, start, listener);
      }
      throw e;
    }
    reportAppeared(before, start, listener);
  }

  private void reportAppeared(Set<SchemaObject> before, long start, Listener listener)
      throws SQLException {
    List<SchemaObject> appeared = new ArrayList<>(observer.list(".all-objects", Catalog::named));
    appeared.removeAll(before);
    if (ddlOfOthers() != othersAtStart) {
      return;
    }
    for (SchemaObject object : appeared) {
      // Another session's statement may have begun before the count was taken.
      if (observer.find(object).stream()
          .allMatch(found -> found.born() == 0 || found.born() >= start)) {
        listener.created(object);
      }
    }
  }

  private long ddlOfOthers() throws SQLException {
    return sum(".ddl-of-all") - sum(".ddl-of-session");
  }

  private long sum(String query) throws SQLException {
    return session.list(query, row -> row.getLong(2)).stream().mapToLong(Long::longValue).sum();
  }
}
