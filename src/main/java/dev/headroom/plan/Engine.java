package dev.headroom.plan;

import dev.headroom.sql.Syntax;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The database engines, and what a workload may ask of each. */
public enum Engine {
  H2("H2"),
  POSTGRESQL("PostgreSQL"),
  SQL_SERVER("SQL Server"),
  /** MySQL too: they share a driver and all their SQL. */
  MARIADB("MariaDB or MySQL"),
  /** Whatever a backend's own {@code driver} reaches. */
  OTHER("an engine that is reached through `driver`");

  private static final Map<String, Engine> BY_URL_PREFIX =
      new TreeMap<>(
          Map.of(
              "jdbc:h2:",
              H2,
              "jdbc:postgresql:",
              POSTGRESQL,
              "jdbc:sqlserver:",
              SQL_SERVER,
              "jdbc:mariadb:",
              MARIADB,
              "jdbc:mysql:",
              MARIADB));

  private final String title;

  Engine(String title) {
    this.title = title;
  }

  static Optional<Engine> serving(String url) {
    return BY_URL_PREFIX.keySet().stream()
        .filter(url::startsWith)
        .findFirst()
        .map(BY_URL_PREFIX::get);
  }

  static Set<String> urlPrefixes() {
    return BY_URL_PREFIX.keySet();
  }

  String title() {
    return title;
  }

  Syntax syntax() {
    return switch (this) {
      case POSTGRESQL -> Syntax.POSTGRESQL;
      case SQL_SERVER -> Syntax.SQL_SERVER;
      case MARIADB -> Syntax.MYSQL;
      case H2, OTHER -> Syntax.STANDARD;
    };
  }

  boolean hasProcedures() {
    return this != H2;
  }

  /** MariaDB accepts the clause and ignores it, which would measure the wrong storage. */
  boolean hasTablespaces() {
    return this == POSTGRESQL || this == SQL_SERVER;
  }

  boolean has(Isolation isolation) {
    return isolation != Isolation.SNAPSHOT || this == SQL_SERVER;
  }
}
