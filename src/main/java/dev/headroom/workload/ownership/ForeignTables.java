package dev.headroom.workload.ownership;

import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.db.table.TableLoader;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.ownership.FactTable.Fact;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists the tables of a database that no load of Headroom's made, in any of its schemas. */
public record ForeignTables(Catalog catalog) {
  /** {@code standard} tells the names that Headroom gives to tables of its own. */
  public List<String> list(Predicate<String> standard) throws SQLException {
    List<SchemaObject> others = new ArrayList<>();
    List<Inventory.Item> ofSetups = new ArrayList<>();
    for (Catalog.Listed listed : catalog.tables()) {
      String name = SchemaObject.unquoted(listed.table().lastName());
      if (!listed.remarks().equals(TableLoader.OWNER_MARK) || !standard.test(name)) {
        others.add(listed.table());
      } else if (name.equalsIgnoreCase(FactTable.OF_SETUP)) {
        try {
          ofSetups.addAll(recordedIn(listed.table()).items());
        } catch (SQLException e) {
          // The tables of another account's setup are not this one's to use.
          if (catalog.database().classify(e) != ErrorKind.NO_RIGHT) {
            throw e;
          }
        }
      }
    }
    Inventory setups = new Inventory(catalog, ofSetups, List.of());
    List<String> foreign = new ArrayList<>();
    for (SchemaObject table : others) {
      if (!setups.mayHold(table) || !setups.foreignAmong(List.of(table)).isEmpty()) {
        foreign.add(String.join(".", table.name().stream().map(SchemaObject::unquoted).toList()));
      }
    }
    return foreign;
  }

  /** A record's names without a schema are in the record's own. */
  private Inventory recordedIn(SchemaObject table) throws SQLException {
    FactTable facts = new FactTable(catalog, table.fullName());
    String schema = table.schema().orElseThrow();
    if (!facts.has(Fact.FORMAT)) {
      Stream<SchemaObject> named =
          NamedRecord.names(facts).stream().filter(SchemaObject::isTableOrView);
      return new NamedRecord(catalog, 0, 0)
          .inventory(named.map(each -> each.orIn(schema)).toList());
    }
    Stream<RecordedObject> recorded =
        new ObjectRecord(facts).objects().stream().filter(each -> each.object().isTableOrView());
    return Inventory.of(catalog, recorded.map(each -> each.orIn(schema)).toList());
  }
}
