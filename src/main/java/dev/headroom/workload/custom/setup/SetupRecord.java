package dev.headroom.workload.custom.setup;

import dev.headroom.db.Database;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.table.Column;
import dev.headroom.db.table.Table;
import dev.headroom.db.table.TableLoader;
import dev.headroom.workload.ownership.FactTable;
import dev.headroom.workload.ownership.FactTable.Fact;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The table {@code headroom_custom}: which setup was run, what it created, and how far the
 * sequences have come.
 */
public record SetupRecord(Catalog catalog) {
  static final String NAME = FactTable.OF_SETUP;

  public enum Place {
    NOWHERE,
    HERE,
    /** The name leads further along the search path, to what may be other storage. */
    ANOTHER_SCHEMA
  }

  public FactTable facts() {
    return new FactTable(catalog, NAME);
  }

  /** Throws if the table of this name is someone else's. */
  public Place place() throws SQLException {
    Database database = catalog.database();
    // There is no standard way to comment on a table, so another engine knows it by name alone.
    if (database.dialect().loader().isEmpty()) {
      return catalog.hasTable(NAME) ? Place.HERE : Place.NOWHERE;
    }
    Optional<String> comment =
        database.loader().commentsByName(catalog.connection()).entrySet().stream()
            .filter(table -> table.getKey().equalsIgnoreCase(NAME))
            .map(Map.Entry::getValue)
            .findFirst();
    if (!comment.orElse(TableLoader.OWNER_MARK).equals(TableLoader.OWNER_MARK)) {
      throw database.refusal(
          "Headroom did not create the table %s and has changed nothing; rename it, or point `url` at an empty schema or database"
              .formatted(NAME));
    }
    if (!catalog.hasTable(NAME)) {
      return Place.NOWHERE;
    }
    return comment.isPresent() ? Place.HERE : Place.ANOTHER_SCHEMA;
  }

  public boolean isBegun() throws SQLException {
    return place() != Place.NOWHERE && facts().has(Fact.BEGUN);
  }

  public void create() throws SQLException {
    Database database = catalog.database();
    Table table = facts().table();
    if (place() == Place.NOWHERE) {
      if (database.dialect().loader().isPresent()) {
        database.loader().createTable(catalog.connection(), table, database.backend());
      } else {
        String columns = table.columnDefinitions(Column::standardType);
        catalog.connection().execute("create table %s (%s)".formatted(NAME, columns));
      }
    }
    if (!facts().has(Fact.SEQUENCE)) {
      facts().commit(Fact.SEQUENCE, "0");
    }
  }

  public void drop() throws SQLException {
    catalog.connection().execute("drop table " + NAME);
  }

  /** Takes so many numbers, and gives the first; empty if another agent came between. */
  public static OptionalLong reserve(DbConnection connection, long count) throws SQLException {
    String read = "select detail from headroom_custom where fact = 'sequence'";
    String move = "update headroom_custom set detail = ? where fact = 'sequence' and detail = ?";
    long first = connection.one(read, row -> Long.parseLong(row.getString(1)));
    int moved = connection.update(move, Long.toString(first + count), Long.toString(first));
    return moved == 1 ? OptionalLong.of(first) : OptionalLong.empty();
  }
}
