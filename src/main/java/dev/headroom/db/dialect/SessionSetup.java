package dev.headroom.db.dialect;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Isolation;
import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** How one engine's sessions are readied. */
public interface SessionSetup {
  /** Changes a setting for one session. The setup of an engine that can do so implements it. */
  interface Setter {
    /**
     * Gives the value that it read back, and throws if the server did not keep it. The name is safe
     * in SQL, and the value is not.
     */
    String set(DbConnection connection, String name, String value) throws SQLException;
  }

  /**
   * Readies a session that will carry users.
   *
   * @param idleLimit after so long a silence of the client, the server should end its transaction.
   *     The locks of a machine that vanished would otherwise stand until TCP gave up on it, and
   *     look like a slow database. Empty where no transaction stays open
   */
  void prepareForUsers(DbConnection connection, Backend backend, Optional<Duration> idleLimit)
      throws SQLException;

  /**
   * Comes first in each session: undoes the server's defaults that would change its work, and marks
   * it as Headroom's where the driver's properties cannot.
   */
  default void start(DbConnection connection) throws SQLException {}

  /** Lifts the server's time-outs, which would cut its work short. */
  default void liftTimeouts(DbConnection connection) throws SQLException {}

  /**
   * For Headroom's own work: has the session see all that has been committed, also in a cluster.
   */
  default void readLatest(DbConnection connection) throws SQLException {}

  /** Whether a pooler is in between, which may give each transaction another session. */
  default boolean seesPooler(DbConnection connection) throws SQLException {
    return false;
  }

  /** Has a connection do without a session of its own, or throws if the backend needs one. */
  default void suitPooler(DbConnection connection, Backend backend) throws SQLException {}

  /** Empty if Headroom cannot both set and read back the settings of a session. */
  default Optional<Setter> setter() {
    return this instanceof Setter setter ? Optional.of(setter) : Optional.empty();
  }

  default boolean offers(Isolation isolation) {
    return isolation != Isolation.SNAPSHOT;
  }
}
