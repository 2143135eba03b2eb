package dev.headroom.workload.custom.setup;

import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.workload.FactTable;
import dev.headroom.workload.FactTable.Fact;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The table {@code headroom_custom}: which setup was run, what it created, and how far the
 * sequences have come.
 */
public record SetupRecord(DbConnection connection) {
  static final String NAME = FactTable.OF_SETUP;

  public FactTable facts() {
    return new FactTable(connection, NAME);
  }

  /** Throws if the table of this name is someone else's. */
  public boolean exists(Database database) throws SQLException {
    if (comment(database).filter(text -> !text.equals(BuiltInDialect.OWNER_MARK)).isPresent()) {
      throw database.refusal(
          "Headroom did not create the table %s and has changed nothing; rename it, or point `url` at an empty schema or database"
              .formatted(NAME));
    }
    return connection.finds(NAME);
  }

  /** Whether the name leads further along the search path, to what may be other storage. */
  public boolean isInAnotherSchema(Database database) throws SQLException {
    return database.dialect() instanceof BuiltInDialect
        && comment(database).isEmpty()
        && connection.finds(NAME);
  }

  private Optional<String> comment(Database database) throws SQLException {
    return database.dialect() instanceof BuiltInDialect builtIn
        ? builtIn.commentsByName(connection).entrySet().stream()
            .filter(table -> table.getKey().equalsIgnoreCase(NAME))
            .map(Map.Entry::getValue)
            .findFirst()
        : Optional.empty();
  }

  public void create(Database database) throws SQLException {
    if (!exists(database)) {
      database.dialect().createTable(connection, facts().table(), database.backend());
    }
    if (!facts().has(Fact.SEQUENCE)) {
      connection.inTransaction(() -> facts().add(Fact.SEQUENCE, "0"));
    }
  }

  public void drop() throws SQLException {
    connection.execute("drop table " + NAME);
  }

  /** The first of so many numbers; empty if another agent came between. */
  public OptionalLong reserve(long count) throws SQLException {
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
