package dev.headroom.workload.custom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.headroom.db.Catalog;
import dev.headroom.db.Database;
import dev.headroom.sql.SchemaObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The objects that a setup made, which are the only ones that Headroom replaces or drops.
 *
 * @param overloads tell its own from others of the same name; empty until the setup has ended
 */
record OwnObjects(
    Database database, Catalog catalog, List<SchemaObject> objects, Set<String> overloads) {
  /** Those that are there now, each as a short text. */
  Set<String> findOverloads() throws SQLException {
    Set<String> all = new HashSet<>();
    for (SchemaObject object : objects.stream().filter(SchemaObject::mayShareItsName).toList()) {
      find(object).forEach(found -> all.add(shortened(found)));
    }
    return all;
  }

  private static String shortened(Catalog.Found found) {
    return Hashing.sha256().hashString(found.identity(), UTF_8).toString();
  }

  /** Those that are there now. */
  OwnObjects present() throws SQLException {
    List<SchemaObject> present = new ArrayList<>();
    for (SchemaObject object : objects) {
      if (!find(object).isEmpty()) {
        present.add(object);
      }
    }
    return new OwnObjects(database, catalog, present, overloads);
  }

  /** Those of the given that are there, and are someone else's. */
  List<SchemaObject> foreignAmong(List<SchemaObject> named) throws SQLException {
    Set<String> own = new HashSet<>();
    for (SchemaObject object : objects) {
      find(object).forEach(found -> own.add(found.identity()));
    }
    List<SchemaObject> foreign = new ArrayList<>();
    for (SchemaObject object : named) {
      List<Catalog.Found> all = catalog.find(object);
      if (!all.isEmpty() && all.stream().noneMatch(found -> own.contains(found.identity()))) {
        foreign.add(object);
      }
    }
    return foreign;
  }

  /**
   * Never with CASCADE, which would take others' objects along. Gives those left, each with why.
   */
  Map<SchemaObject, String> drop() throws SQLException {
    Map<SchemaObject, String> left = dropInAnyOrder(objects);
    // Tables that refer to each other can go only without their keys.
    for (SchemaObject object : left.keySet()) {
      for (String drop :
          object.isTableOrView() ? catalog.foreignKeyDrops(object) : List.<String>of()) {
        attempt(drop);
      }
    }
    return dropInAnyOrder(List.copyOf(left.keySet()));
  }

  /** What another object needs can go only after it, in whatever order they were created. */
  private Map<SchemaObject, String> dropInAnyOrder(List<SchemaObject> all) throws SQLException {
    Map<SchemaObject, String> left = new LinkedHashMap<>();
    for (SchemaObject object : Lists.reverse(all)) {
      for (Catalog.Found found : find(object)) {
        attempt(requireNonNull(found.drop())).ifPresent(why -> left.put(object, why));
      }
    }
    return left.size() == all.size()
        ? left
        : dropInAnyOrder(Lists.reverse(List.copyOf(left.keySet())));
  }

  /** Tells why it failed. */
  private Optional<String> attempt(String drop) throws SQLException {
    try {
      if (drop.isEmpty()) {
        return Optional.of("it may hold other data");
      }
      catalog.connection().execute(drop);
      return Optional.empty();
    } catch (SQLException e) {
      if (!catalog.connection().recover()) {
        throw e;
      }
      return Optional.of(database.describe(e));
    }
  }

  private List<Catalog.Found> find(SchemaObject object) throws SQLException {
    return catalog.find(object).stream()
        .filter(found -> found.drop() != null)
        .filter(
            found ->
                overloads.isEmpty()
                    || !object.mayShareItsName()
                    || overloads.contains(shortened(found)))
        .toList();
  }
}
