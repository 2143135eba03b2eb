package dev.headroom.db;

import dev.headroom.db.dialect.Dialect;
import dev.headroom.db.engine.Engines;
import dev.headroom.sql.Syntax;

/** The dialects, by names that a table of cases can hold. */
public enum TestEngine {
  H2("h2"),
  POSTGRESQL("postgresql"),
  SQL_SERVER("sqlserver"),
  MYSQL("mysql");

  private final String scheme;

  TestEngine(String scheme) {
    this.scheme = scheme;
  }

  public Dialect dialect() {
    return Engines.serving("jdbc:" + scheme + ":").orElseThrow();
  }

  public Syntax syntax() {
    return dialect().syntax();
  }
}
