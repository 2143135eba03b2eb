package dev.headroom.db;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.Backend;
import dev.headroom.db.generic.GenericDialect;
import dev.headroom.db.h2.H2Dialect;
import dev.headroom.db.mysql.MySqlDialect;
import dev.headroom.db.postgres.PostgresDialect;
import dev.headroom.db.sqlserver.SqlServerDialect;
import dev.headroom.text.BadValueException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The list of the built-in engines. Nothing else names their folders. */
public final class Engines {
  public static final String EXAMPLE_URL = "jdbc:postgresql://localhost/bench";
  public static final String EXAMPLE_CLIENT_URL = "postgres://user@host:5432/database";

  private static final List<BuiltInDialect> BUILT_IN =
      List.of(new H2Dialect(), new MySqlDialect(), new PostgresDialect(), new SqlServerDialect());

  private Engines() {}

  public static Dialect of(Backend backend) {
    return backend.driver().own()
        ? new GenericDialect()
        : serving(backend.url().reveal()).orElseThrow();
  }

  public static Optional<BuiltInDialect> serving(String url) {
    return BUILT_IN.stream()
        .filter(dialect -> dialect.urlPrefixes().stream().anyMatch(url::startsWith))
        .findFirst();
  }

  /** A URL as the user wrote it. Throws {@link BadValueException}. */
  public static JdbcUrl parseUrl(String text, Path home, Map<String, String> environment) {
    JdbcUrl url =
        BUILT_IN.stream()
            .flatMap(dialect -> dialect.translateUrl(text, home, environment).stream())
            .findFirst()
            .orElse(JdbcUrl.of(text));
    if (serving(url.url().reveal()).isEmpty()) {
      throw new BadValueException(
          "must start with one of %s, as in %s; or be like %s. For another engine, a custom workload takes a `driver` jar"
              .formatted(
                  BUILT_IN.stream()
                      .flatMap(dialect -> dialect.urlPrefixes().stream())
                      .collect(joining(" ")),
                  EXAMPLE_URL,
                  EXAMPLE_CLIENT_URL));
    }
    return url;
  }

  /** By name, since a saved result has its server's settings and not its dialect. */
  public static Optional<DurabilitySetting> durabilitySetting(String name) {
    return BUILT_IN.stream()
        .flatMap(dialect -> dialect.durabilitySettings().stream())
        .filter(setting -> setting.name().equals(name))
        .findFirst();
  }

  /** By name likewise. */
  public static boolean mayBeRunning(String event) {
    return BUILT_IN.stream().anyMatch(dialect -> dialect.mayBeRunning(event));
  }
}
