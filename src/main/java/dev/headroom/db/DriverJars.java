package dev.headroom.db;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import java.io.PrintWriter;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connections from a driver that the user brings. It is kept apart from the drivers in Headroom's
 * jar, which may claim the same URLs.
 */
final class DriverJars implements DataSource {
  /** Once each, since a driver's native library can belong to only one class loader. */
  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final Backend backend;
  private final Properties properties;

  DriverJars(Backend backend, Properties properties) {
    this.backend = backend;
    this.properties = properties;
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      for (Driver driver :
          ServiceLoader.load(
              Driver.class, LOADERS.computeIfAbsent(backend.drivers(), DriverJars::loader))) {
        Connection connection =
            driver.acceptsURL(backend.url()) ? driver.connect(backend.url(), properties) : null;
        if (connection != null) {
          return connection;
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new SQLException(
          "its driver cannot be loaded: %s; list every jar that it needs, built for this Java"
              .formatted(requireNonNullElse(e.getCause(), e)));
    }
    throw new SQLException(
        backend.drivers().isEmpty()
            ? "it has no driver for that URL; start the agent with --driver JAR"
            : "no JDBC 4 driver in " + String.join(", ", backend.drivers()) + " takes that URL");
  }

  private static ClassLoader loader(List<String> jars) {
    return new URLClassLoader(
        jars.stream().map(DriverJars::url).toArray(URL[]::new),
        ClassLoader.getPlatformClassLoader());
  }

  private static URL url(String jar) {
    try {
      return Path.of(jar).toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }

  // The pool asks for nothing that follows, or does without.

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter out) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
