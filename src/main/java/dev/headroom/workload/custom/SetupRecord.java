package dev.headroom.workload.custom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.db.Column;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Table;
import dev.headroom.sql.SchemaObject;
import dev.headroom.sql.Syntax;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * The table {@code headroom_custom}: which setup was run, what it created, and how far the
 * sequences have come. It is all text, which is the one type that every engine spells alike.
 */
record SetupRecord(DbConnection connection) {
  static final String NAME = "headroom_custom";

  private static final Table TABLE =
      new Table(
          NAME,
          List.of(Column.varchar("fact", 20), Column.varchar("detail", 700)),
          List.of("fact", "detail"),
          List.of());

  /** Saved in lower case. Databases that have been loaded hold these names. */
  enum Fact {
    /** The digest of a setup that was started. */
    BEGUN,
    /** The same, once it has ended well. */
    DONE,
    /** An object, as its place in the order of creation, its kind and its name. */
    CREATED,
    /** Present if those are of all kinds, and not only tables and views. */
    KINDS,
    /** See {@link OwnObjects#overloads}. */
    OVERLOAD,
    /** How many numbers have been handed out. */
    SEQUENCE;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  boolean exists() throws SQLException {
    return connection.finds(TABLE.name());
  }

  void create(Database database) throws SQLException {
    if (!exists()) {
      database.dialect().createTable(connection, TABLE, database.backend());
    }
    if (read(Fact.SEQUENCE).isEmpty()) {
      add(Fact.SEQUENCE, "0");
    }
  }

  void drop() throws SQLException {
    connection.execute("drop table " + TABLE.name());
  }

  /** Details are escaped, as the columns hold only ASCII. */
  List<String> read(Fact fact) throws SQLException {
    return connection.query(
        "select detail from headroom_custom where fact = ? order by detail",
        row -> URLDecoder.decode(row.getString(1), UTF_8),
        fact.key());
  }

  void add(Fact fact, String detail) throws SQLException {
    connection.update(
        "insert into headroom_custom (fact, detail) values (?, ?)",
        fact.key(),
        URLEncoder.encode(detail, UTF_8));
  }

  void clear(Fact fact) throws SQLException {
    connection.update("delete from headroom_custom where fact = ?", fact.key());
  }

  /** In the order of their creation. */
  List<SchemaObject> created(Syntax syntax) throws SQLException {
    return read(Fact.CREATED).stream()
        .map(detail -> detail.split(":", 3))
        .sorted(Comparator.comparingInt(parts -> Integer.parseInt(parts[0])))
        .map(parts -> SchemaObject.parse(parts[1] + " " + parts[2], syntax))
        .toList();
  }

  boolean hasAllKinds() throws SQLException {
    return !read(Fact.KINDS).isEmpty();
  }

  void setCreated(List<SchemaObject> objects) throws SQLException {
    connection.inTransaction(
        () -> {
          clear(Fact.CREATED);
          clear(Fact.KINDS);
          add(Fact.KINDS, "all");
          for (int index = 0; index < objects.size(); index++) {
            add(
                Fact.CREATED,
                index + ":" + objects.get(index).kind() + ":" + objects.get(index).fullName());
          }
        });
  }

  /** The first of so many numbers; empty if another agent came between. */
  OptionalLong reserve(long count) throws SQLException {
    String first =
        connection.one(
            "select detail from headroom_custom where fact = 'sequence'", row -> row.getString(1));
    return connection.update(
                "update headroom_custom set detail = ? where fact = 'sequence' and detail = ?",
                Long.toString(Long.parseLong(first) + count),
                first)
            == 1
        ? OptionalLong.of(Long.parseLong(first))
        : OptionalLong.empty();
  }
}
