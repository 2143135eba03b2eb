package dev.headroom.db.replication;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.db.url.JdbcUrl;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The hosts of a backend's URL, of which logins go to the one that takes writes. Thread-safe. */
public final class Hosts {
  private static final Pattern SEVERAL =
      Pattern.compile("(?s)(jdbc:\\w+://)([^/?;=,]+(?:,[^/?;=,]+)+)([/?].*)?");

  /** Opens a bare connection to one host, which tells the listener when it is closed. */
  @FunctionalInterface
  public interface Login {
    DbConnection to(String url, Consumer<DbConnection> onClose) throws SQLException;
  }

  final Login login;
  final Replication replication;
  private final List<String> all;

  /** The host that took the latest login comes first. */
  private volatile List<String> order;

  private volatile boolean sawPrimary;

  public Hosts(Backend backend, Dialect dialect, Login login) {
    this.login = login;
    replication = new Replication(dialect);
    String url = dialect.logins().url(backend);
    Matcher parts = SEVERAL.matcher(url);
    // The user may have told the driver how to choose. Headroom finds a primary sooner by itself.
    boolean driverChooses =
        backend.driver().own()
            || JdbcUrl.setsOption(backend, "loadBalanceHosts")
            || (JdbcUrl.setsOption(backend, "targetServerType")
                && !url.matches("(?s).*[?&]targetServerType=primary(&.*)?"));
    all =
        parts.matches() && !driverChooses
            ? Stream.of(parts.group(2).split(",", -1))
                .map(host -> parts.group(1) + host + requireNonNullElse(parts.group(3), ""))
                .toList()
            : List.of(url);
    order = all;
  }

  /** A URL for each host. */
  List<String> all() {
    return all;
  }

  String current() {
    return order.get(0);
  }

  /** From now on, no other host is tried. */
  void pin(String url) {
    order = List.of(url);
  }

  /** Hosts that have all been read-only from the start are taken to be meant so. */
  public DbConnection login(Consumer<DbConnection> onClose) throws SQLException {
    List<String> urls = order;
    if (urls.size() == 1) {
      return login.to(urls.get(0), onClose);
    }
    List<SQLException> failures = new ArrayList<>();
    List<String> readOnly = new ArrayList<>();
    for (String url : urls) {
      try {
        DbConnection connection = login.to(url, onClose);
        if (keepIfWritable(connection)) {
          sawPrimary = true;
          prefer(url);
          return connection;
        }
        readOnly.add(url);
      } catch (SQLException e) {
        failures.add(e);
      }
    }
    if (!sawPrimary && !readOnly.isEmpty()) {
      prefer(readOnly.get(0));
      return login.to(readOnly.get(0), onClose);
    }
    throw failures.isEmpty() ? noPrimary() : failures.get(0);
  }

  /** Closes a connection to a server that takes no writes. */
  boolean keepIfWritable(DbConnection connection) throws SQLException {
    boolean writable = false;
    try {
      writable = replication.isWritable(connection);
      return writable;
    } finally {
      if (!writable) {
        connection.close();
      }
    }
  }

  public static SQLException noPrimary() {
    return new OwnSqlException("no server of the url takes writes", "08006");
  }

  private void prefer(String url) {
    order = Stream.concat(Stream.of(url), all.stream()).distinct().toList();
  }
}
