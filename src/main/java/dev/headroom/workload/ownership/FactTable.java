package dev.headroom.workload.ownership;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.table.Table;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * A table in which Headroom keeps facts about a load. It is all text, which is the one type that
 * every engine spells alike. Details are escaped, as the columns hold only ASCII.
 *
 * @param name as SQL
 */
public record FactTable(Catalog catalog, String name) {
  public static final String OF_SETUP = "headroom_custom";
  public static final String OF_STANDARD_WORKLOAD = "headroom_objects";

  /** Saved in lower case. Databases that have been loaded hold these names. */
  public enum Fact {
    /** The digest of a setup that was started. */
    BEGUN,
    /** The digest of a setup that has ended well. */
    DONE,
    /** How many numbers have been handed out. */
    SEQUENCE,
    /** Present if the objects are recorded as {@link #OBJECT}, and not by name alone. */
    FORMAT,
    /** A {@link RecordedObject}. */
    OBJECT,
    /** Releases 1.0 and 1.1: an object's place in the order of creation, its kind and its name. */
    CREATED,
    /** Release 1.1: present if {@link #CREATED} has all kinds, and not only tables and views. */
    KINDS,
    /** Release 1.1: the digest of the signature of a routine that the setup made. */
    OVERLOAD;

    private String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Table table() {
    return Table.of(name, "fact varchar(20), detail varchar(700)", "fact", "detail");
  }

  public List<String> read(Fact fact) throws SQLException {
    String query = "select detail from " + name + " where fact = ? order by detail";
    return catalog
        .connection()
        .query(query, row -> URLDecoder.decode(row.getString(1), UTF_8), fact.key());
  }

  public boolean has(Fact fact) throws SQLException {
    return !read(fact).isEmpty();
  }

  /** Adds a fact in a transaction of its own, since a proxy may leave an implicit one open. */
  public void commit(Fact fact, String detail) throws SQLException {
    catalog.connection().inTransaction(() -> add(fact, detail));
  }

  void add(Fact fact, String detail) throws SQLException {
    update("insert into " + name + " (fact, detail) values (?, ?)", fact, detail);
  }

  void remove(Fact fact, String detail) throws SQLException {
    update("delete from " + name + " where fact = ? and detail = ?", fact, detail);
  }

  public void clear(Fact fact) throws SQLException {
    catalog.connection().update("delete from " + name + " where fact = ?", fact.key());
  }

  private void update(String sql, Fact fact, String detail) throws SQLException {
    catalog.connection().update(sql, fact.key(), URLEncoder.encode(detail, UTF_8));
  }
}
