package dev.headroom.workload.ownership;

import dev.headroom.db.catalog.Catalog;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.ownership.FactTable.Fact;
import dev.headroom.workload.ownership.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * A load of release 1.0 or 1.1, which recorded only names. Its objects were created after its
 * record table and before its last row, so one from outside that span is not the one that it made.
 *
 * @param first the start of that span, like {@link Catalog.Found#born}; 0 if unknown
 * @param last the end of that span; 0 if unknown
 */
public record NamedRecord(Catalog catalog, long first, long last) {
  /** {@code lastRows} is the condition for the rows that were written when the load had ended. */
  public static NamedRecord of(Catalog catalog, String table, String lastRows, boolean ended)
      throws SQLException {
    long first =
        catalog.findMeant(SchemaObject.table(table)).stream()
            .mapToLong(Catalog.Found::born)
            .findFirst()
            .orElse(0);
    long last = ended ? catalog.lastWrite(table, lastRows) : 0;
    // The order is lost when transaction ids wrap around, or an upgrade rebuilds the catalog.
    return last != 0 && last < first
        ? new NamedRecord(catalog, 0, 0)
        : new NamedRecord(catalog, first, last);
  }

  /** The recorded names, in the order of their creation. */
  public static List<SchemaObject> names(FactTable facts) throws SQLException {
    Syntax syntax = facts.catalog().database().dialect().syntax();
    return facts.read(Fact.CREATED).stream()
        .map(detail -> detail.split(":", 3))
        .sorted(Comparator.comparingInt(parts -> Integer.parseInt(parts[0])))
        .map(parts -> SchemaObject.parse(parts[1] + " " + parts[2], syntax))
        .toList();
  }

  public Inventory inventory(List<SchemaObject> names) throws SQLException {
    return inventory(names, (object, found) -> true);
  }

  /** {@code meant} picks among the objects that share a name. */
  public Inventory inventory(
      List<SchemaObject> names, BiPredicate<SchemaObject, Catalog.Found> meant)
      throws SQLException {
    List<Inventory.Item> items = new ArrayList<>();
    List<SchemaObject> missing = new ArrayList<>();
    for (SchemaObject object : names) {
      List<Catalog.Found> all =
          catalog.findMeant(object).stream().filter(found -> meant.test(object, found)).toList();
      all.forEach(found -> items.add(new Inventory.Item(object, found, standingOf(found))));
      if (all.isEmpty()) {
        missing.add(object);
      }
    }
    return new Inventory(catalog, items, missing);
  }

  private Standing standingOf(Catalog.Found found) {
    if (last != 0 && found.born() > last) {
      return catalog.hasLastingIds() && !RecordedObject.isMarked(found)
          ? Standing.REPLACED
          : Standing.UNCERTAIN;
    }
    return found.born() != 0 && found.born() < first ? Standing.UNCERTAIN : Standing.OWN;
  }
}
