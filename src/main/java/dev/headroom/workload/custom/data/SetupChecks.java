package dev.headroom.workload.custom.data;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.error.BackendException;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.workload.ownership.Inventory;
import dev.headroom.workload.ownership.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Refuses a setup or a teardown that would harm an object which is not Headroom's. */
record SetupChecks(Catalog catalog, ScriptEffects setup, List<Sql> teardown) {
  List<SchemaObject> claims(Predicate<ScriptEffects.Claim> wanted) {
    return setup.claims().stream().filter(wanted).map(ScriptEffects.Claim::object).toList();
  }

  /** Other people's tables are looked for where the URL leads, and would be missed elsewhere. */
  void requireOwnSchema() throws SQLException {
    for (Map.Entry<String, String> schema : setup.requiredSchemas().entrySet()) {
      if (!catalog.isCurrentSchema(schema.getKey())) {
        throw refusal(
            "the setup switches its schema or database to %s at %s, where Headroom cannot tell whose tables it meets; remove this, and name the place in `url`"
                .formatted(schema.getKey(), schema.getValue()));
      }
    }
  }

  void requireFreeNames(Inventory own) throws SQLException {
    List<SchemaObject> wanted = new ArrayList<>(claims(claim -> !claim.mayExist()));
    if (wanted.stream().anyMatch(SchemaObject.table(SetupRecord.NAME)::mayBe)) {
      throw refusal(
          "the setup has the table %s, which is Headroom's own record; leave it out of the dump"
              .formatted(SetupRecord.NAME));
    }
    droppedByTeardown().forEach(object -> wanted.addAll(setup.movedTo(object)));
    own.requireNone(
        own.foreignAmong(wanted),
        "the setup would create or drop the %s, which Headroom did not create and has left alone; point `url` at an empty schema or database, or remove `setup` to use what is there");
  }

  /** Guards what a drop had to keep, because something else needs it. */
  void requireKeptSurvive(Inventory kept) {
    for (Inventory.Item item : kept.items()) {
      boolean schema = item.object().isSchema();
      List<SchemaObject> taken = claims(claim -> drops(claim) || (schema && !claim.mayExist()));
      if (taken.stream().anyMatch(item.object()::mayBe)) {
        throw refusal(
            "the setup would drop or replace its %s, which something that is not Headroom's now needs; move that elsewhere first"
                .formatted(item));
      }
    }
  }

  /** {@code knowsAll} is false for a record that lacks what the setup's routines created. */
  void requireDroppable(Inventory own, boolean knowsAll) throws SQLException {
    own.requireDroppable();
    List<SchemaObject> atRisk = new ArrayList<>();
    for (SchemaObject object : droppedByTeardown()) {
      if (own.mayHold(object) || (knowsAll && object.isTableOrView())) {
        atRisk.add(object);
      }
      if (knowsAll && object.isSchema()) {
        catalog.tables().stream()
            .map(Catalog.Listed::table)
            .filter(
                table -> table.isIn(object) && !table.mayBe(SchemaObject.table(SetupRecord.NAME)))
            .forEach(atRisk::add);
      }
    }
    own.requireNone(
        own.foreignAmong(atRisk),
        "the teardown would drop the %s, which Headroom did not create, so it has changed nothing; rename or drop that yourself, or take it out of `teardown`");
    for (Inventory.Item item : own.with(Standing.OWN)) {
      if (knowsAll && item.object().isTableOrView()) {
        List<SchemaObject> attached = own.foreignAmong(catalog.partitions(item.object()));
        if (!attached.isEmpty()) {
          throw refusal(
              "dropping the %s would also drop its partition, the %s, which Headroom did not create; detach or drop that yourself"
                  .formatted(item, Inventory.listed(attached)));
        }
      }
    }
  }

  private List<SchemaObject> droppedByTeardown() {
    Syntax syntax = catalog.database().dialect().syntax();
    ScriptEffects outline = new ScriptEffects(syntax);
    for (Sql.Located each : Sql.statements(teardown, syntax)) {
      try {
        outline.add(each.statement(), each.place());
      } catch (BadSqlException e) {
        throw refusal("in the teardown at " + each.place() + ", " + e.getMessage());
      }
    }
    return outline.claims().stream()
        .filter(SetupChecks::drops)
        .map(ScriptEffects.Claim::object)
        .toList();
  }

  private static boolean drops(ScriptEffects.Claim claim) {
    return claim.uses().contains(ScriptEffects.Use.DROPS);
  }

  private BackendException refusal(String reason) {
    return catalog.database().refusal(reason);
  }
}
