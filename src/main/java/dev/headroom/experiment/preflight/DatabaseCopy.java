package dev.headroom.experiment.preflight;

import com.google.common.primitives.Ints;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.ParallelTasks;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.DatabaseCopier;
import dev.headroom.db.dialect.DatabaseCopier.Found;
import dev.headroom.db.error.BackendException;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.db.url.ServerUrl;
import dev.headroom.experiment.backend.ConnectedBackend;
import dev.headroom.sql.Statement;
import dev.headroom.text.Digest;
import dev.headroom.workload.ownership.Inventory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableBiConsumer;

/**
 * The copy of a backend's database, beside it on its server. The original is only read, so a kill
 * at any moment leaves it whole, and at worst a copy for the next command to drop.
 *
 * @param database the name of the original
 */
public record DatabaseCopy(ConnectedBackend original, DatabaseCopier copier, String database) {
  /** A server takes a moment to see that a client has gone. */
  private static final Duration LEAVING = Duration.ofSeconds(10);

  private static final Duration POLL = Duration.ofMillis(100);
  private static final int CONNECTIONS = 4;

  /** Empty on an engine that has no copies. */
  public static Optional<DatabaseCopy> of(ConnectedBackend original) throws SQLException {
    Optional<DatabaseCopier> copier = original.dialect().copier();
    String database = copier.isEmpty() ? null : original.connection().jdbc().getCatalog();
    return Optional.ofNullable(database)
        .map(name -> new DatabaseCopy(original, copier.get(), name));
  }

  /** The copy of a backend whose plan has {@code reset}. */
  public static DatabaseCopy required(ConnectedBackend original) throws SQLException {
    return of(original)
        .orElseThrow(() -> original.refusal("`reset` needs a database; name one in `url`"));
  }

  /** It needs no quotes in SQL or in a URL, and fits every engine's limit. */
  public String name() {
    return "headroom_copy_"
        + (database.matches("[a-z0-9_]{1,48}")
            ? database
            : Digest.whole(database).substring(0, 16));
  }

  /** The backend, with the copy in place of its database. */
  public Backend backend() {
    return original.backend().withUrls(url -> ServerUrl.withDatabase(url, name()));
  }

  public long bytes() throws SQLException {
    return copier.bytes(connection());
  }

  /** Changes nothing; refuses for all that would stop the copy, as far as can be told before. */
  public void requirePossible() throws SQLException {
    if (original.dialect().sessions().seesPooler(connection())) {
      throw refusal("a pooler would not lead to it; point `url` at the server itself");
    }
    Found found = copier.find(connection(), name());
    if (found == Found.ANOTHER_DATABASE) {
      throw refusal(
          "Headroom did not create the database that has this name; rename or drop that yourself");
    }
    try {
      copier.requireCopyable(
          connection(),
          name(),
          original.plan().workload() instanceof CustomPlan custom ? statements(custom) : List.of());
    } catch (OwnSqlException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
    if (found == Found.OWN_COPY) {
      requireNobodyIn(
          name(),
          "an earlier copy is still in use by %s; wait for that run to end, or close those sessions");
    } else {
      requireRoom();
    }
    if (copier.needsTheOriginalToItself()) {
      requireNobodyIn(
          database,
          "the server copies no database that others are connected to; close the sessions of %s");
    }
  }

  private List<Statement> statements(CustomPlan custom) {
    Stream<Sql> ledger = Stream.ofNullable(custom.ledger()).flatMap(each -> each.count().stream());
    Stream<Sql> ofTypes =
        custom.running().flatMap(each -> Stream.concat(each.sql().stream(), each.queries()));
    return Sql.statements(Stream.concat(ofTypes, ledger).toList(), original.dialect().syntax())
        .stream()
        .map(Sql.Located::statement)
        .toList();
  }

  private void requireRoom() throws SQLException {
    new LoadSpace(original).requireRoom("the copy for `reset`", bytes(), 0, "make room");
  }

  private void requireNobodyIn(String name, String reason) throws SQLException {
    List<String> accounts = sessionsLeftIn(name);
    if (!accounts.isEmpty()) {
      throw refusal(reason.formatted(Inventory.listed(accounts)));
    }
  }

  private List<String> sessionsLeftIn(String name) throws SQLException {
    for (long start = System.nanoTime(); ; connection().pause(POLL.toNanos())) {
      List<String> accounts = copier.sessionsIn(connection(), name);
      if (accounts.isEmpty() || System.nanoTime() - start > LEAVING.toNanos()) {
        return accounts.stream().distinct().sorted().toList();
      }
    }
  }

  /** The caller has checked that it is possible, and keeps other processes out meanwhile. */
  public void create() throws SQLException {
    List<String> refused = new ArrayList<>();
    new LoadSpace(original)
        .watching(
            "the copy",
            "make room",
            () -> {
              try {
                refused.addAll(copier.copy(connection(), name(), this::inParallel));
              } catch (SQLException e) {
                throw original.database().failure("copy the database to " + name(), e);
              }
            });
    if (!refused.isEmpty()) {
      original.warn(
          "the copy lacks the database's own setting of %s, which this account may not set"
              .formatted(Inventory.listed(refused)));
    }
  }

  /** At some servers' usual isolation level, the copy would lock each row that it reads. */
  private <T> void inParallel(List<T> items, FailableBiConsumer<DbConnection, T, SQLException> task)
      throws SQLException {
    Backend backend = original.backend();
    int level = backend.isolation().level;
    new ParallelTasks(
            original.database(), Ints.min(CONNECTIONS, backend.connections(), items.size()))
        .forEach(
            items,
            (worker, item) -> {
              worker.jdbc().setTransactionIsolation(level);
              task.accept(worker, item);
            });
  }

  /** Tells whether it dropped one. A copy that a session is in may be another run's. */
  public boolean dropIfUnused() throws SQLException {
    boolean unused = exists() && sessionsLeftIn(name()).isEmpty();
    if (unused) {
      connection().execute("drop database " + name());
    }
    return unused;
  }

  public boolean exists() throws SQLException {
    return copier.find(connection(), name()) == Found.OWN_COPY;
  }

  /** Drops what a killed run has left. It is in nobody's way, so an error stops no command. */
  public static void dropLeftover(ConnectedBackend original) throws SQLException {
    DatabaseCopy copy = of(original).orElse(null);
    original
        .connection()
        .attempt(
            () -> {
              if (copy != null && copy.exists()) {
                original.note(
                    copy.dropIfUnused()
                        ? "dropped " + copy.name() + ", which an earlier run had left"
                        : "the copy " + copy.name() + " is in use, and is kept");
              }
            });
  }

  private BackendException refusal(String reason) {
    return original.refusal("`reset` cannot copy the database to %s: %s".formatted(name(), reason));
  }

  private DbConnection connection() {
    return original.connection();
  }
}
