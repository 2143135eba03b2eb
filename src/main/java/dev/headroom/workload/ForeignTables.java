package dev.headroom.workload;

import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.db.ErrorKind;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.FactTable.Fact;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lists the tables of a database that no load of Headroom's made, in any of its schemas. */
public record ForeignTables(Database database, Catalog catalog) {
  /** {@code standard} tells the names that Headroom gives to tables of its own. */
  public List<String> list(Predicate<String> standard) throws SQLException {
    List<SchemaObject> others = new ArrayList<>();
    List<Inventory.Item> ofSetups = new ArrayList<>();
    for (Catalog.Listed listed : catalog.tables()) {
      String name = SchemaObject.unquoted(listed.table().lastName());
      if (!listed.remarks().equals(BuiltInDialect.OWNER_MARK) || !standard.test(name)) {
        others.add(listed.table());
      } else if (name.equalsIgnoreCase(FactTable.OF_SETUP)) {
        ofSetups.addAll(recordedIn(listed.table()));
      }
    }
    Inventory setups = new Inventory(catalog, ofSetups, List.of());
    List<String> foreign = new ArrayList<>();
    for (SchemaObject table : others) {
      if (ofSetups.stream().map(Inventory.Item::object).noneMatch(table::mayBe)
          || !setups.foreignAmong(List.of(table)).isEmpty()) {
        foreign.add(
            table.name().stream().map(SchemaObject::unquoted).collect(Collectors.joining(".")));
      }
    }
    return foreign;
  }

  /** A record's names without a schema are in the record's own. */
  private List<Inventory.Item> recordedIn(SchemaObject table) throws SQLException {
    FactTable facts = new FactTable(catalog.connection(), table.fullName());
    String schema = table.schema().orElseThrow();
    try {
      if (!facts.has(Fact.FORMAT)) {
        return new NamedRecord(catalog, 0, 0)
            .inventory(
                NamedRecord.names(facts, database.dialect().syntax()).stream()
                    .filter(SchemaObject::isTableOrView)
                    .map(object -> object.orIn(schema))
                    .toList())
            .items();
      }
      return Inventory.of(
              catalog,
              new ObjectRecord(facts, catalog)
                  .objects().stream()
                      .filter(each -> each.object().isTableOrView())
                      .map(each -> each.orIn(schema))
                      .toList())
          .items();
    } catch (SQLException e) {
      if (database.classify(e) != ErrorKind.NO_RIGHT) {
        throw e;
      }
      // The tables of another account's setup are not this one's to use.
      return List.of();
    }
  }
}
