package dev.headroom.tpcc;

import dev.headroom.db.SqlScript;
import dev.headroom.plan.Engine;
import java.util.Optional;

/** Finds an engine's SQL among the resources. */
record TpccSql(Engine engine) {
  /** The portable statements, with those that this engine needs written otherwise. */
  SqlScript statements() {
    SqlScript portable = read("statements.sql");
    return switch (engine) {
      case H2 -> portable.overriddenBy(read("h2-statements.sql"));
      case SQL_SERVER -> portable.overriddenBy(read("sqlserver-statements.sql"));
      case POSTGRESQL, MARIADB, OTHER -> portable;
    };
  }

  /** Statements named drop-, create- and call-; empty for an engine without procedures. */
  Optional<SqlScript> procedures() {
    return switch (engine) {
      case H2, OTHER -> Optional.empty();
      case SQL_SERVER -> Optional.of(read("sqlserver-procedures.sql"));
      case MARIADB -> Optional.of(read("mariadb-procedures.sql"));
      case POSTGRESQL -> Optional.of(read("postgresql-procedures.sql"));
    };
  }

  static SqlScript read(String resource) {
    return SqlScript.read(TpccSql.class, resource);
  }
}
