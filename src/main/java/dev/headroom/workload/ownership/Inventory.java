package dev.headroom.workload.ownership;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.workload.ownership.RecordedObject.Standing;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * What is there now under the names that a load recorded.
 *
 * @param items in the order of creation
 * @param missing the recorded objects whose names are free
 */
public record Inventory(Catalog catalog, List<Item> items, List<SchemaObject> missing) {
  private static final int MOST_NAMED = 10;

  public record Item(SchemaObject object, Catalog.Found found, Standing standing) {
    /** The name for messages. */
    @Override
    public String toString() {
      return object.isAddress() ? found.identity() : object.toString();
    }
  }

  public static Inventory empty(Catalog catalog) {
    return new Inventory(catalog, List.of(), List.of());
  }

  public static Inventory of(Catalog catalog, List<RecordedObject> recorded) throws SQLException {
    List<Item> items = new ArrayList<>();
    List<SchemaObject> missing = new ArrayList<>();
    for (RecordedObject each : recorded) {
      Optional<Catalog.Found> found = find(catalog, each.object(), each.key());
      if (found.isPresent()) {
        items.add(new Item(each.object(), found.get(), each.standingOf(found.get(), catalog)));
      } else {
        missing.add(each.object());
      }
    }
    return new Inventory(catalog, items, missing);
  }

  /** What has an item's name now. */
  public static Optional<Catalog.Found> find(Catalog catalog, Item item) throws SQLException {
    return find(catalog, item.object(), RecordedObject.keyOf(item.found()));
  }

  public static Optional<Catalog.Found> find(Catalog catalog, SchemaObject object, String key)
      throws SQLException {
    return catalog.findMeant(object).stream()
        .filter(found -> RecordedObject.keyOf(found).equals(key))
        .findFirst();
  }

  public List<Item> with(Standing standing) {
    return items.stream().filter(item -> item.standing() == standing).toList();
  }

  /** Whether one of the items may be the object of this name. */
  public boolean mayHold(SchemaObject named) {
    return items.stream().map(Item::object).anyMatch(named::mayBe);
  }

  public boolean lacksTables() {
    return missing.stream().anyMatch(SchemaObject::isTableOrView);
  }

  /** The given objects that are there and are someone else's. A table's indexes go with it. */
  public List<SchemaObject> foreignAmong(List<SchemaObject> named) throws SQLException {
    List<SchemaObject> foreign = new ArrayList<>();
    for (SchemaObject object : named) {
      List<Catalog.Found> all = catalog.find(object);
      if (!all.isEmpty()
          && !holdsAny(all)
          && (object.parent().isEmpty() || !holdsAny(catalog.find(object.parent().get())))) {
        foreign.add(object);
      }
    }
    return foreign;
  }

  /** An uncertain table counts, since {@link #requireDroppable} guards it. */
  private boolean holdsAny(List<Catalog.Found> all) {
    return Stream.concat(with(Standing.OWN).stream(), tables(Standing.UNCERTAIN).stream())
        .map(item -> item.found().identity())
        .anyMatch(own -> all.stream().anyMatch(found -> found.identity().equals(own)));
  }

  /** Throws if another table has taken the place of one of Headroom's. */
  public void requireUsable() {
    requireNone(
        tables(Standing.REPLACED),
        "something that Headroom did not create has replaced its %s, so it has changed nothing; rename or drop that yourself, or point `url` at an empty schema or database");
  }

  /** Throws unless every table is known to be the one that Headroom made. */
  public void requireDroppable() {
    requireUsable();
    List<Item> uncertain = tables(Standing.UNCERTAIN);
    requireNone(
        uncertain,
        "Headroom cannot tell whether its %s has been rebuilt, or replaced by a copy, as in a restore. Nothing was dropped. If you do not need the rows, run this yourself and try again: "
            + Lists.reverse(uncertain).stream()
                .map(item -> item.found().drop() + ";")
                .collect(joining(" ")));
  }

  /** Throws unless the list is empty. Its objects replace the refusal's first %s. */
  public void requireNone(List<?> objects, String refusal) {
    if (!objects.isEmpty()) {
      throw catalog
          .database()
          .refusal(refusal.replaceFirst("%s", Matcher.quoteReplacement(listed(objects))));
    }
  }

  private List<Item> tables(Standing standing) {
    return with(standing).stream().filter(item -> item.object().isTableOrView()).toList();
  }

  /** The first few names, for a message. */
  public static String listed(List<?> names) {
    return names.stream().limit(MOST_NAMED).map(Object::toString).collect(joining(", "))
        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
