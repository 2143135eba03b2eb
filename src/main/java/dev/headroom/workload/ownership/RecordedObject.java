package dev.headroom.workload.ownership;

import com.google.common.base.Splitter;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.table.TableLoader;
import dev.headroom.sql.effect.SchemaObject;
import dev.headroom.text.Digest;
import java.sql.SQLException;
import java.util.List;

/**
 * An object that Headroom made, with the evidence that tells it from another of its name. Each
 * piece of evidence is a digest, or empty if the engine gives none.
 *
 * @param position in the order of creation
 * @param key of {@link Catalog.Found#identity}, which tells overloads apart
 * @param likeness what a copy has too: Headroom's comment, or else the definition
 */
public record RecordedObject(
    int position, SchemaObject object, String key, String id, String storageId, String likeness) {
  /** What Headroom adds to the comments of a setup's objects. */
  public static final String SETUP_MARK = "Created by a Headroom setup";

  /** Separators that no name has. */
  private static final String BETWEEN_FIELDS = "\0";

  private static final String BETWEEN_PARTS = "\1";

  public enum Standing {
    OWN,
    /** Headroom's object after a rebuild, or a copy. It is used, but never dropped. */
    UNCERTAIN,
    /** Another object has taken the name. */
    REPLACED
  }

  static RecordedObject of(
      int position, SchemaObject object, Catalog.Found found, String storageId) {
    return new RecordedObject(
        position, object, keyOf(found), digest(found.id()), digest(storageId), likenessOf(found));
  }

  public static String keyOf(Catalog.Found found) {
    return digest(found.identity());
  }

  static boolean isMarked(Catalog.Found found) {
    return found.remarks().equals(TableLoader.OWNER_MARK) || found.remarks().endsWith(SETUP_MARK);
  }

  /** Judges the object that has this key now. */
  Standing standingOf(Catalog.Found found, Catalog catalog) throws SQLException {
    boolean alike = likeness.equals(likenessOf(found));
    if (id.isEmpty()) {
      return alike ? Standing.OWN : Standing.REPLACED;
    }
    if (hasIdOf(found)
        || (alike && !storageId.isEmpty() && storageId.equals(digest(catalog.storageId(object))))) {
      return Standing.OWN;
    }
    return alike && !likeness.isEmpty() ? Standing.UNCERTAIN : Standing.REPLACED;
  }

  RecordedObject orIn(String schema) {
    return new RecordedObject(position, object.orIn(schema), key, id, storageId, likeness);
  }

  boolean hasIdOf(Catalog.Found found) {
    return id.equals(digest(found.id()));
  }

  String encode() {
    return String.join(
        BETWEEN_FIELDS,
        Integer.toString(position),
        object.kind(),
        String.join(BETWEEN_PARTS, object.name()),
        String.join(BETWEEN_PARTS, object.table()),
        key,
        id,
        storageId,
        likeness);
  }

  static RecordedObject decode(String text) {
    List<String> fields = Splitter.on(BETWEEN_FIELDS).splitToList(text);
    Splitter parts = Splitter.on(BETWEEN_PARTS).omitEmptyStrings();
    return new RecordedObject(
        Integer.parseInt(fields.get(0)),
        new SchemaObject(
            fields.get(1), parts.splitToList(fields.get(2)), parts.splitToList(fields.get(3))),
        fields.get(4),
        fields.get(5),
        fields.get(6),
        fields.get(7));
  }

  private static String likenessOf(Catalog.Found found) {
    return isMarked(found) ? "marked" : digest(found.definition());
  }

  private static String digest(String text) {
    return text.isEmpty() ? "" : Digest.whole(text).substring(0, 16);
  }
}
