package dev.headroom.workload.custom.data;

import dev.headroom.sql.Statement;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.sql.effect.Writes;
import dev.headroom.workload.ownership.Inventory;
import java.sql.SQLException;
import java.util.List;

/** Tells whether statements may change something that is not Headroom's. When unsure, they may. */
record ForeignWrites(Inventory own, ScriptEffects setup) {
  boolean areIn(List<Statement> statements) throws SQLException {
    for (Statement statement : statements) {
      if (!own.foreignAmong(setup.changedByCalls(statement)).isEmpty()) {
        return true;
      }
    }
    List<Writes> all = statements.stream().map(Writes::of).toList();
    List<SchemaObject> temporary = all.stream().flatMap(each -> each.temporary().stream()).toList();
    for (Writes writes : all) {
      if (writes.unknown()) {
        return true;
      }
      for (SchemaObject target : writes.targets()) {
        if (temporary.stream().noneMatch(target::isWrittenAs)
            && (!isOwn(target) || isView(target))) {
          return true;
        }
      }
      for (SchemaObject procedure : writes.procedures()) {
        if (!isOwn(procedure)) {
          return true;
        }
      }
      for (SchemaObject function : writes.functions()) {
        if (own.catalog().mayWrite(function) && !isOwn(function)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Rows that are written to a view may go to any table. */
  private boolean isView(SchemaObject target) {
    return target.kind().equals("table")
        && setup.claims().stream()
            .map(ScriptEffects.Claim::object)
            .anyMatch(claimed -> claimed.kind().equals("view") && claimed.mayBe(target));
  }

  private boolean isOwn(SchemaObject object) throws SQLException {
    return own.catalog().find(object).isEmpty()
        ? setup.claims().stream().anyMatch(claim -> claim.made() && claim.object().mayBe(object))
        : own.foreignAmong(List.of(object)).isEmpty();
  }
}
