package dev.headroom.workload.custom.setup;

import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.sql.BadSqlException;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.sql.effect.ScriptEffects;
import dev.headroom.workload.Inventory;
import dev.headroom.workload.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Refuses a setup or a teardown that would harm an object which is not Headroom's. */
record SetupChecks(Database database, Catalog catalog, ScriptEffects setup, List<Sql> teardown) {
  List<SchemaObject> claims(Predicate<ScriptEffects.Claim> wanted) {
    return setup.claims().stream().filter(wanted).map(ScriptEffects.Claim::object).toList();
  }

  /** Other people's tables are looked for where the URL leads, and would be missed elsewhere. */
  void requireOwnSchema() throws SQLException {
    for (Map.Entry<String, String> schema : setup.requiredSchemas().entrySet()) {
      if (!catalog.isCurrentSchema(schema.getKey())) {
        throw database.refusal(
            "the setup switches its schema or database to %s at %s, where Headroom cannot tell whose tables it meets; remove this, and name the place in `url`"
                .formatted(schema.getKey(), schema.getValue()));
      }
    }
  }

  void requireFreeNames(Inventory own) throws SQLException {
    List<SchemaObject> wanted = new ArrayList<>(claims(claim -> !claim.mayExist()));
    if (wanted.stream().anyMatch(SchemaObject.table(SetupRecord.NAME)::mayBe)) {
      throw database.refusal(
          "the setup has the table %s, which is Headroom's own record; leave it out of the dump"
              .formatted(SetupRecord.NAME));
    }
    droppedByTeardown().forEach(object -> wanted.addAll(setup.movedTo(object)));
    List<SchemaObject> foreign = own.foreignAmong(wanted);
    if (!foreign.isEmpty()) {
      throw database.refusal(
          "the setup would create or drop the %s, which Headroom did not create and has left alone; point `url` at an empty schema or database, or remove `setup` to use what is there"
              .formatted(Inventory.listed(foreign)));
    }
  }

  /** For what a drop had to keep, because something else needs it. */
  void requireKeptSurvive(Inventory kept) {
    for (Inventory.Item item : kept.items()) {
      if (claims(
              claim ->
                  claim.uses().contains(ScriptEffects.Use.DROPS)
                      || (item.object().isSchema() && !claim.mayExist()))
          .stream()
          .anyMatch(item.object()::mayBe)) {
        throw database.refusal(
            "the setup would drop or replace its %s, which something that is not Headroom's now needs; move that elsewhere first"
                .formatted(item.name()));
      }
    }
  }

  /** {@code knowsAll} is false for a record that lacks what the setup's routines created. */
  void requireDroppable(Inventory own, boolean knowsAll) throws SQLException {
    own.requireDroppable(database);
    List<SchemaObject> dropped = droppedByTeardown();
    List<SchemaObject> atRisk = new ArrayList<>();
    for (SchemaObject object : dropped) {
      if (own.items().stream().map(Inventory.Item::object).anyMatch(object::mayBe)
          || (knowsAll && object.isTableOrView())) {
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
    List<SchemaObject> foreign = own.foreignAmong(atRisk);
    if (!foreign.isEmpty()) {
      throw database.refusal(
          "the teardown would drop the %s, which Headroom did not create, so it has changed nothing; rename or drop that yourself, or take it out of `teardown`"
              .formatted(Inventory.listed(foreign)));
    }
    for (Inventory.Item item : own.with(Standing.OWN)) {
      if (knowsAll && item.object().isTableOrView()) {
        List<SchemaObject> attached = own.foreignAmong(catalog.partitions(item.object()));
        if (!attached.isEmpty()) {
          throw database.refusal(
              "dropping the %s would also drop its partition, the %s, which Headroom did not create; detach or drop that yourself"
                  .formatted(item.name(), Inventory.listed(attached)));
        }
      }
    }
  }

  private List<SchemaObject> droppedByTeardown() {
    ScriptEffects outline = new ScriptEffects(database.dialect().syntax());
    for (Sql.Located each : Sql.statements(teardown, database.dialect().syntax())) {
      try {
        outline.add(each.statement(), each.place());
      } catch (BadSqlException e) {
        throw database.refusal("in the teardown at " + each.place() + ", " + e.getMessage());
      }
    }
    return outline.claims().stream()
        .filter(claim -> claim.uses().contains(ScriptEffects.Use.DROPS))
        .map(ScriptEffects.Claim::object)
        .toList();
  }
}
