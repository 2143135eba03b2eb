package dev.headroom.db;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.jvm.Threads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The way to one backend. Thread-safe. */
public final class Database {
  public static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private static final int LOGINS = 4;

  /** What drivers add around the server's words. Ids would make each error a kind of its own. */
  private static final Pattern NOISE =
      Pattern.compile("^\\(conn=-?\\d+\\) |; SQL statement:$|\\.?\\s*(ClientConnectionId:.*)?$");

  private final Backend backend;
  private final Dialect dialect;
  private final Hosts hosts;
  private final Set<DbConnection> open = ConcurrentHashMap.newKeySet();

  /**
   * Each login that is broken off counts against this host, and the server blocks it in the end.
   */
  private final Set<String> withoutTls = ConcurrentHashMap.newKeySet();

  public Database(Backend backend) {
    this.backend = backend;
    this.dialect = Engines.of(backend);
    this.hosts = new Hosts(backend, dialect);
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
  public DbConnection connect() {
    for (int tries = 1; ; tries++) {
      try {
        return open(null);
      } catch (SQLException e) {
        if (tries == LOGINS || !dialect.meansTryAgain(e)) {
          throw failure("connect to " + backend.url(), firstLine(e), e);
        }
        LockSupport.parkNanos(CONNECT_TIMEOUT.toNanos());
      }
    }
  }

  /** The same, but one that gives up on a server that is silent for so long. */
  public DbConnection connect(Duration timeout) throws SQLException {
    return open(timeout);
  }

  private DbConnection open(@Nullable Duration timeout) throws SQLException {
    DbConnection connection = login(open::remove);
    open.add(connection);
    try {
      if (timeout != null) {
        connection.giveUpAfter(timeout);
      }
      initSession(connection);
      applySession(connection);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** A bare connection, which tells the listener when it is closed. */
  DbConnection login(Consumer<DbConnection> onClose) throws SQLException {
    return hosts.login(url -> login(url, onClose));
  }

  Hosts hosts() {
    return hosts;
  }

  /** The same, to one of the hosts. */
  DbConnection login(String url, Consumer<DbConnection> onClose) throws SQLException {
    // That of a login which failed.
    Sockets.takeLatest();
    DataSource source = backend.driver().source();
    if (source != null) {
      return Borrowed.from(source, dialect, onClose);
    }
    Properties properties = properties(backend, dialect);
    return new DbConnection(
        backend.driver().own()
            ? DriverJars.connect(backend, properties)
            : withTlsIfOffered(url, properties),
        dialect,
        onClose);
  }

  private Connection withTlsIfOffered(String url, Properties properties) throws SQLException {
    Optional<Map<String, String>> tls = dialect.preferredTls(backend);
    if (tls.isPresent() && !withoutTls.contains(url)) {
      Properties encrypted = new Properties();
      encrypted.putAll(properties);
      encrypted.putAll(tls.get());
      try {
        return DriverManager.getConnection(url, encrypted);
      } catch (SQLException e) {
        if (!dialect.meansNoTls(e)) {
          throw e;
        }
        withoutTls.add(url);
      }
    }
    return DriverManager.getConnection(url, properties);
  }

  /** False behind a pooler, which would hand the session's settings to other clients. */
  boolean initSession(DbConnection connection) throws SQLException {
    if (dialect.seesPooler(connection)) {
      if (!backend.session().isEmpty()) {
        throw new SQLException(
            "`session` cannot be used through a pooler, which would hand its settings to other clients; connect to the server itself, or set them for the account");
      }
      dialect.suitPooler(connection, backend);
      return false;
    }
    dialect.liftLimits(connection);
    dialect.identify(connection);
    return true;
  }

  /**
   * After Headroom's own settings, so that the user's win. Gives the values that the server has.
   */
  public Map<String, Secret> applySession(DbConnection connection) throws SQLException {
    Map<String, Secret> kept = new TreeMap<>();
    for (Map.Entry<String, Secret> setting : backend.session().entrySet()) {
      Secret value = setting.getValue();
      try {
        String taken =
            dialect.sessionSetter().orElseThrow().set(connection, setting.getKey(), value.reveal());
        kept.put(setting.getKey(), value.hidesAnything() ? value : Secret.harmless(taken));
      } catch (SQLException e) {
        if (classify(e) == ErrorKind.UNREACHABLE) {
          throw e;
        }
        throw new SQLException(
            "session.%s cannot be %s: %s; correct it, or change a setting of the whole server in `before`"
                .formatted(
                    setting.getKey(), value, value.hidesAnything() ? describe(e) : firstLine(e)));
      }
    }
    return kept;
  }

  /** Stops whatever runs on connections from {@link #connect}, without waiting for the server. */
  public void cancelAll() {
    open.forEach(connection -> Threads.daemon("cancel", connection::abandon).start());
  }

  /**
   * Until the watch is closed, logins go to the server that takes writes, and connections to a
   * former one are dropped.
   */
  public PrimaryWatch followPrimary() throws SQLException {
    return PrimaryWatch.start(this, () -> open.forEach(DbConnection::drop));
  }

  public BackendException refusal(String reason) {
    return new BackendException(backend, reason);
  }

  /** The error as a sentence: what could not be done, what the server said, and the remedy. */
  public BackendException failure(String action, SQLException error) {
    return failure(action, describe(error), error);
  }

  private BackendException failure(String action, String said, SQLException error) {
    String remedy = remedy(error);
    return new BackendException(
        backend,
        "cannot " + action + " (" + said + ")" + (remedy.isEmpty() ? "" : "; " + remedy),
        error);
  }

  /** What the user can do about it; empty if there is no general answer. */
  public String remedy(SQLException error) {
    return dialect.remedy(innermost(error));
  }

  public ErrorKind classify(SQLException error) {
    return dialect.classify(innermost(error));
  }

  /** The first line of what the driver said, without secrets and without the values of rows. */
  public String describe(SQLException error) {
    return describe(error, CodeWords.NONE);
  }

  public String describe(SQLException error, CodeWords code) {
    SQLException cause = innermost(error);
    String message = firstLine(cause);
    if (isHeadrooms(cause)) {
      return message;
    }
    if (dialect.isRaisedByRoutine(cause)) {
      String masked = ErrorText.ofRoutine(message, code);
      return masked.equals(message)
          ? message
          : masked + " [raised in SQL, state " + cause.getSQLState() + "]";
    }
    return switch (dialect.classify(cause)) {
      case BAD_STATEMENT, NO_DATABASE -> ErrorText.ofStatement(message, code);
      case CONFLICT, OTHER -> ErrorText.ofData(message);
      // These are about the server or the account, and no row takes part.
      case TIME_LIMIT,
          THROTTLED,
          NO_SPACE,
          READ_ONLY,
          SERVER_SETTING,
          UNREACHABLE,
          LOGIN,
          TOO_MANY_CONNECTIONS,
          NO_RIGHT ->
          message;
    };
  }

  private String firstLine(SQLException error) {
    String message = backend.redact(String.valueOf(innermost(error).getMessage()));
    return NOISE.matcher(message.lines().findFirst().orElse("")).replaceAll("");
  }

  /** A state cannot tell, since some drivers give their errors none. */
  private static boolean isHeadrooms(SQLException error) {
    return Stream.of(error.getStackTrace())
        .limit(1)
        .anyMatch(frame -> frame.getClassName().startsWith("dev.headroom."));
  }

  // Pools and batches wrap the server's own error.
  private static SQLException innermost(SQLException error) {
    return error.getCause() instanceof SQLException cause ? innermost(cause) : error;
  }

  public static Properties properties(Backend backend, Dialect dialect) {
    Properties properties = new Properties();
    properties.putAll(dialect.driverProperties(backend));
    // Drivers disagree on which of the two wins, so the URL's are left unopposed.
    properties.keySet().removeIf(key -> setsOption(backend, key.toString()));
    if (backend.login().user() != null) {
      properties.setProperty("user", backend.login().user());
    }
    if (backend.login().password() != null) {
      properties.setProperty("password", backend.login().password().reveal());
    }
    return properties;
  }

  public static boolean setsOption(Backend backend, String name) {
    return backend.url().reveal().matches("(?is).*[;?&]\\s*" + name + "\\s*=.*");
  }
}
