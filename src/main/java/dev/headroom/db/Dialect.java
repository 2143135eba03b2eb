package dev.headroom.db;

import dev.headroom.plan.Backend;
import dev.headroom.plan.Engine;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Everything that Headroom knows about one engine, apart from a workload's own SQL. */
public interface Dialect {

  static Dialect of(Engine engine) {
    return switch (engine) {
      case H2 -> new H2Dialect();
      case POSTGRESQL -> new PostgresDialect();
      case SQL_SERVER -> new SqlServerDialect();
      case MARIADB -> new MariaDbDialect();
      case OTHER -> new PlainDialect();
    };
  }

  /** The URL as the driver wants it. */
  default String url(Backend backend) {
    return backend.url();
  }

  /** Driver settings that the workload needs. Those in the URL win. */
  Map<String, String> driverProperties(Backend backend);

  /** Whether a pooler is in between, which may give each transaction another session. */
  default boolean seesPooler(Link link) throws SQLException {
    return false;
  }

  /** Has a connection do without a session of its own, or throws if the backend needs one. */
  default void suitPooler(Link link, Backend backend) throws SQLException {}

  /** Lifts, for this session alone, the defaults of a server that would cut its work short. */
  default void liftLimits(Link link) throws SQLException {}

  /** Throws what creating a table would, as far as that can be told without trying. */
  default void requireRightToCreate(Link link) throws SQLException {}

  /** Readies a connection that will carry users. */
  default void prepareSession(Link link, Backend backend) throws SQLException {}

  /**
   * Has the server end a transaction whose client is silent for so long. The locks of a machine
   * that vanished would otherwise stand until TCP gave up on it, and look like a slow database.
   */
  default void limitIdleTransactions(Link link, Duration silence) throws SQLException {}

  /** Whether one prepared statement may hold several, which then share a round trip. */
  default boolean joinsStatements() {
    return false;
  }

  /** Whether the last of those may be the commit, with the driver still knowing where it stands. */
  default boolean joinsCommit() {
    return false;
  }

  /** The JDBC type under which the server converts text to whatever a statement needs. */
  default int untypedText() {
    return Types.VARCHAR;
  }

  /**
   * Has the server look at a statement without running it, and throws what it objects to.
   *
   * @param values examples of what will be bound, with null for those that are not known
   * @return false if this engine cannot tell
   */
  default boolean prepare(Link link, String sql, List<@Nullable Object> values)
      throws SQLException {
    link.connection().prepareStatement(sql).close();
    return true;
  }

  Fault classify(SQLException error);

  /** Whether the error is that of a view which is there, though what it reads is gone. */
  default boolean meansBrokenView(SQLException error) {
    return false;
  }

  /** What the user can do about an error; empty if there is no general answer. */
  default String remedy(SQLException error) {
    return classify(error).remedy();
  }

  /** Whether the engine runs inside this process. */
  default boolean isEmbedded(Backend backend) {
    return false;
  }

  /** Whether the database is not there, and merely connecting would create it. */
  default boolean createsOnConnect(Backend backend) {
    return false;
  }

  /** How many more connections this account could open now, if the server tells. */
  OptionalInt freeConnections(Link link) throws SQLException;

  /** The settings that bear on speed and durability. */
  Map<String, String> settings(Link link) throws SQLException;

  void createTable(Link link, Table table, Backend backend) throws SQLException;

  /** The longest time between two checkpoints; empty where they follow no clock. */
  default Optional<Duration> checkpointInterval(Link link) throws SQLException {
    return Optional.empty();
  }
}
