package dev.headroom.workload.custom.data;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.workload.ownership.Inventory;
import dev.headroom.workload.ownership.Inventory.Item;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drops a setup's objects, and never with CASCADE, which would take others' objects along. */
record ObjectDropper(Catalog catalog) {
  /** Gives the objects that are left, each with the reason. */
  Map<Item, String> drop(List<Item> items) throws SQLException {
    Map<Item, String> left = dropInAnyOrder(items);
    // Tables that refer to each other can go only without their keys.
    for (Item item : left.keySet()) {
      if (item.object().isTableOrView()) {
        for (String drop : catalog.foreignKeyDrops(item.object())) {
          attempt(drop);
        }
      }
    }
    return dropInAnyOrder(List.copyOf(left.keySet()));
  }

  /** What another object needs can go only after it, in whatever order they were created. */
  private Map<Item, String> dropInAnyOrder(List<Item> all) throws SQLException {
    Map<Item, String> left = new LinkedHashMap<>();
    for (Item item : Lists.reverse(all)) {
      Optional<Catalog.Found> now = Inventory.find(catalog, item);
      // A teardown may have moved another table to the name.
      if (now.isPresent() && isSame(item, now.get())) {
        attempt(requireNonNull(now.get().drop())).ifPresent(why -> left.put(item, why));
      }
    }
    return left.size() == all.size()
        ? left
        : dropInAnyOrder(Lists.reverse(List.copyOf(left.keySet())));
  }

  private boolean isSame(Item item, Catalog.Found now) {
    if (!item.object().isTableOrView()) {
      return true;
    }
    boolean byId = catalog.hasLastingIds() && !now.id().isEmpty();
    return byId ? now.id().equals(item.found().id()) : now.remarks().equals(item.found().remarks());
  }

  /** Tells why the drop failed. */
  private Optional<String> attempt(String drop) throws SQLException {
    DbConnection connection = catalog.connection();
    return drop.isEmpty()
        ? Optional.of("it may hold other data")
        : connection.attempt(() -> connection.execute(drop)).map(catalog.database()::describe);
  }
}
