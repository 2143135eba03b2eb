package dev.headroom.db;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Connections from a driver that the user brings. It is kept apart from the drivers in Headroom's
 * jar, which may claim the same URLs.
 */
final class DriverJars {
  /** Once each, since a driver's native library can belong to only one class loader. */
  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private DriverJars() {}

  static Connection connect(Backend backend, Properties properties) throws SQLException {
    try {
      for (Driver driver :
          ServiceLoader.load(
              Driver.class, LOADERS.computeIfAbsent(backend.driver().jars(), DriverJars::loader))) {
        Connection connection =
            driver.acceptsURL(backend.url().reveal())
                ? driver.connect(backend.url().reveal(), properties)
                : null;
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
        backend.driver().jars().isEmpty()
            ? "it has no driver for that URL; start the agent with --driver JAR"
            : "no JDBC 4 driver in "
                + String.join(", ", backend.driver().jars())
                + " takes that URL");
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
}
