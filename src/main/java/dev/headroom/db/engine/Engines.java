package dev.headroom.db.engine;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Compatibility;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.dialect.DurabilitySetting;
import dev.headroom.db.dialect.ServerSizes;
import dev.headroom.db.engine.generic.GenericDialect;
import dev.headroom.db.engine.h2.H2Dialect;
import dev.headroom.db.engine.mysql.MySqlDialect;
import dev.headroom.db.engine.postgres.PostgresDialect;
import dev.headroom.db.engine.sqlserver.SqlServerDialect;
import dev.headroom.db.url.JdbcUrl;
import dev.headroom.text.BadValueException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The list of the built-in engines. Nothing else names their folders. */
public final class Engines {
  public static final String EXAMPLE_URL = "jdbc:postgresql://localhost/bench";
  public static final String EXAMPLE_CLIENT_URL = "postgres://user@host:5432/database";

  private static final List<Dialect> BUILT_IN =
      List.of(
          H2Dialect.DIALECT,
          MySqlDialect.DIALECT,
          PostgresDialect.DIALECT,
          SqlServerDialect.DIALECT);

  private Engines() {}

  public static Dialect of(Backend backend) {
    if (backend.driver().own()) {
      return GenericDialect.DIALECT;
    }
    Dialect named = serving(backend.url().reveal()).orElseThrow();
    Compatibility compatibility = backend.driver().compatibility();
    return compatibility == Compatibility.NATIVE
        ? named
        : GenericDialect.behind(named, compatibility);
  }

  /** Whether the backend's engine runs inside this process. */
  public static boolean isEmbedded(Backend backend) {
    return of(backend).logins().isEmbedded(backend);
  }

  public static Optional<Dialect> serving(String url) {
    return BUILT_IN.stream()
        .filter(dialect -> dialect.urlPrefixes().stream().anyMatch(url::startsWith))
        .findFirst();
  }

  /** A URL as the user wrote it. Throws {@link BadValueException}. */
  public static JdbcUrl parseUrl(String text, Path home, Map<String, String> environment) {
    JdbcUrl url =
        BUILT_IN.stream()
            .flatMap(dialect -> dialect.logins().translateUrl(text, home, environment).stream())
            .findFirst()
            .orElse(JdbcUrl.of(text));
    if (serving(url.url().reveal()).isEmpty()) {
      String prefixes =
          BUILT_IN.stream().flatMap(each -> each.urlPrefixes().stream()).collect(joining(" "));
      throw new BadValueException(
          "must start with one of %s, as in %s; or be like %s. For another engine, name its jar in `driver`"
              .formatted(prefixes, EXAMPLE_URL, EXAMPLE_CLIENT_URL));
    }
    return url;
  }

  public static Stream<String> driverClasses() {
    return BUILT_IN.stream().flatMap(each -> each.driver().stream()).map(Dialect.Driver::className);
  }

  /** Finds a setting by name, since a saved result has settings and no dialect. */
  public static Optional<DurabilitySetting> durabilitySetting(String name) {
    return BUILT_IN.stream()
        .flatMap(dialect -> dialect.server().durabilitySettings().stream())
        .filter(setting -> setting.name().equals(name))
        .findFirst();
  }

  /** Those of the engine that has these settings in a saved result. */
  public static Optional<ServerSizes> sizeSettings(Set<String> saved) {
    return BUILT_IN.stream()
        .flatMap(dialect -> dialect.server().sizeSettings().stream())
        .filter(names -> saved.contains(names.cache()))
        .findFirst();
  }

  /** Whether sessions under this event of a saved result may be running, and not waiting. */
  public static boolean mayBeRunning(String event) {
    return BUILT_IN.stream().anyMatch(dialect -> dialect.server().mayBeRunning(event));
  }
}
