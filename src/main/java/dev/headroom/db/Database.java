package dev.headroom.db;

import dev.headroom.jvm.Threads;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Engine;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The way to one backend. Thread-safe. */
public final class Database {
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** What drivers add around the server's words. Ids would make each error a kind of its own. */
  private static final Pattern NOISE =
      Pattern.compile("^\\(conn=-?\\d+\\) |; SQL statement:$|\\.?\\s*(ClientConnectionId:.*)?$");

  private final Backend backend;
  private final Dialect dialect;
  private final Set<Link> open = ConcurrentHashMap.newKeySet();

  public Database(Backend backend) {
    this.backend = backend;
    this.dialect = Dialect.of(backend.engine());
  }

  public Backend backend() {
    return backend;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** For work that a plan allows only on the built-in engines. */
  public BuiltInDialect builtIn() {
    return (BuiltInDialect) dialect;
  }

  /** A connection outside the pool, which commits each statement and has no time-out. */
  public Link connect() {
    try {
      return open(null);
    } catch (SQLException e) {
      throw failure("connect to " + backend.publicUrl(), e);
    }
  }

  /** The same, but one that gives up on a server that is silent for so long. */
  public Link connect(Duration timeout) throws SQLException {
    return open(timeout);
  }

  private Link open(@Nullable Duration timeout) throws SQLException {
    Link link =
        new Link(
            backend.engine() == Engine.OTHER
                ? new DriverJars(backend, properties(backend, dialect)).getConnection()
                : DriverManager.getConnection(dialect.url(backend), properties(backend, dialect)),
            dialect,
            this::close);
    open.add(link);
    try {
      if (timeout != null) {
        link.giveUpAfter(timeout);
      }
      settleIn(link);
      return link;
    } catch (SQLException e) {
      link.close();
      throw e;
    }
  }

  /**
   * Tells whether the link has a session of its own. A pooler would hand its settings to strangers.
   */
  boolean settleIn(Link link) throws SQLException {
    if (dialect.seesPooler(link)) {
      dialect.suitPooler(link, backend);
      return false;
    }
    dialect.liftLimits(link);
    return true;
  }

  /** Stops whatever runs on connections from {@link #connect}, without waiting for the server. */
  public void cancelAll() {
    open.forEach(link -> Threads.daemon("cancel", link::abandon).start());
  }

  /** The error as a sentence: what could not be done, what the server said, and the remedy. */
  public BackendException failure(String action, SQLException error) {
    String remedy = dialect.remedy(innermost(error));
    return new BackendException(
        backend,
        "cannot " + action + " (" + describe(error) + ")" + (remedy.isEmpty() ? "" : "; " + remedy),
        error);
  }

  /** The first line of what the driver said, without secrets. */
  public String describe(SQLException error) {
    String message = backend.redact(String.valueOf(innermost(error).getMessage()));
    return NOISE.matcher(message.lines().findFirst().orElse("")).replaceAll("");
  }

  // Pools and batches wrap the server's own error.
  private static SQLException innermost(SQLException error) {
    return error.getCause() instanceof SQLException cause ? innermost(cause) : error;
  }

  static Properties properties(Backend backend, Dialect dialect) {
    Properties properties = new Properties();
    properties.putAll(dialect.driverProperties(backend));
    // Drivers disagree on which of the two wins, so the URL's are left unopposed.
    properties.keySet().removeIf(key -> setsOption(backend, key.toString()));
    if (backend.user() != null) {
      properties.setProperty("user", backend.user());
    }
    if (backend.password() != null) {
      properties.setProperty("password", backend.password());
    }
    return properties;
  }

  static boolean setsOption(Backend backend, String name) {
    return backend.url().matches("(?is).*[;?&]\\s*" + name + "\\s*=.*");
  }

  private void close(Link link) {
    open.remove(link);
    try {
      link.connection().close();
    } catch (SQLException e) {
      // The connection is gone either way.
    }
  }
}
