package dev.headroom.workload.tpcc;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.Dialect;
import dev.headroom.db.SqlScript;
import java.util.Optional;

/** The workload's SQL for one engine. */
record TpccSql(Dialect dialect, TpccNames names) {
  /** The portable statements, with those that this engine needs written otherwise. */
  SqlScript statements() {
    SqlScript portable = read("statements.sql");
    return names.in(
        dialect.script("tpcc-statements.sql").map(portable::overriddenBy).orElse(portable));
  }

  Optional<SqlScript> procedures() {
    return dialect.tpccProcedures().map(names::in);
  }

  TpccPlan.SqlStyle style(TpccPlan plan) {
    return requireNonNullElse(
        plan.sql(), TpccPlan.usualStyle(dialect.tpccProcedures().isPresent()));
  }

  static SqlScript read(String resource) {
    return SqlScript.read(TpccSql.class, resource);
  }
}
