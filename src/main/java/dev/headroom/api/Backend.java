package dev.headroom.api;

import dev.headroom.config.model.Isolation;
import dev.headroom.config.model.secret.UrlSecrets;
import dev.headroom.config.section.WorkloadSource;
import dev.headroom.db.watch.StatementWatch;
import dev.headroom.text.Figures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One database to run on. Each method gives a changed copy. */
public final class Backend {
  /** With the three that Headroom takes for itself, these fit a pool of the usual size. */
  private static final int OF_A_DATA_SOURCE = 6;

  private final String name;
  private final Settings settings;
  private final @Nullable DataSource source;

  private Backend(String name, Settings settings, @Nullable DataSource source) {
    this.name = name;
    this.settings = settings;
    this.source = source;
  }

  /** A URL as in a workload file. Its driver must be on the class path. */
  public static Backend of(String url) {
    return new Backend("db", Settings.NONE, null).set("url", url);
  }

  /** A URL as in a workload file, with an account. */
  public static Backend of(String url, String user, String password) {
    return of(url).set("user", user).set("password", password);
  }

  /**
   * It must have room for {@link #connections}, here 6 by default, and three more. Headroom closes
   * each one that it takes for good. Its isolation and its time-outs apply, unless you {@link #set}
   * others.
   */
  public static Backend of(DataSource source) {
    return new Backend("db", Settings.NONE, StatementWatch.unwatched(source))
        .connections(OF_A_DATA_SOURCE);
  }

  /** What the result calls it. By default, {@code db}. */
  public Backend named(String name) {
    return new Backend(name, settings, source);
  }

  /** The size of the pool. By default, 50. */
  public Backend connections(int connections) {
    return set("connections", Integer.toString(connections));
  }

  /** Any other key of a backend, such as {@code isolation} or {@code session.work_mem}. */
  public Backend set(String key, String value) {
    return new Backend(
        name, settings.with(WorkloadSource.literal(value), key.split("\\.", 2)), source);
  }

  /** Only {@code forSql} does Headroom set an isolation level, which is then the source's own. */
  Map<String, Object> section(boolean forSql) {
    Backend whole = set("name", name);
    if (source == null) {
      return whole.settings.section();
    }
    try (Connection connection = source.getConnection()) {
      if (forSql && !settings.byPath().containsKey(List.of("isolation"))) {
        whole = whole.set("isolation", isolation(connection.getTransactionIsolation()));
      }
      return whole.set("url", connection.getMetaData().getURL()).settings.section();
    } catch (SQLException e) {
      throw new HeadroomException(
          "%s: the DataSource gives no connection (%s); check its URL and account"
              .formatted(name, UrlSecrets.url(String.valueOf(e.getMessage()))));
    }
  }

  private String isolation(int level) {
    return Isolation.ofLevel(level)
        .map(Figures::word)
        .orElseThrow(
            () ->
                new HeadroomException(
                    name
                        + ": Headroom does not run at the DataSource's isolation level; choose one, as with Backend.set(\"isolation\", \"read-committed\")"));
  }

  void addSourceTo(Map<String, DataSource> byName) {
    if (source != null) {
      byName.put(name, source);
    }
  }
}
