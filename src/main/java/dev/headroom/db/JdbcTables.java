package dev.headroom.db;

import static com.google.common.base.Strings.nullToEmpty;

import dev.headroom.sql.effect.SchemaObject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds a table or a view with JDBC alone, which tells its columns and comment but no id. */
final class JdbcTables {
  private JdbcTables() {}

  static Optional<Catalog.Found> find(Catalog catalog, SchemaObject table) throws SQLException {
    DbConnection connection = catalog.connection();
    if (!connection.finds(table.fullName())) {
      return Optional.empty();
    }
    Connection jdbc = connection.jdbc();
    String name = catalog.stored(Optional.of(table.lastName()));
    String schema = table.schema().isPresent() ? catalog.stored(table.schema()) : schemaOf(jdbc);
    String identity =
        table.name().size() > 2 ? table.fullName() : schema.isEmpty() ? name : schema + "." + name;
    boolean ignoresCase =
        jdbc.getMetaData().storesMixedCaseIdentifiers() && !connection.tellsCaseApart();
    String remarks = "";
    try (ResultSet row =
        jdbc.getMetaData().getTables(null, schema.isEmpty() ? null : schema, name, null)) {
      while (row.next()) {
        // The name is taken as a pattern.
        if (name.equalsIgnoreCase(row.getString("TABLE_NAME"))) {
          remarks = nullToEmpty(row.getString("REMARKS"));
        }
      }
    }
    return Optional.of(
        new Catalog.Found(
            ignoresCase ? identity.toLowerCase(Locale.ROOT) : identity,
            "drop " + table,
            "",
            columns(connection, table),
            remarks,
            "comment on table " + table.fullName() + " is",
            0));
  }

  private static String schemaOf(Connection jdbc) throws SQLException {
    return jdbc.getMetaData().supportsSchemasInTableDefinitions()
        ? nullToEmpty(jdbc.getSchema())
        : "";
  }

  /** Empty for a view whose tables are gone. */
  private static String columns(DbConnection connection, SchemaObject table) throws SQLException {
    List<String> columns = new ArrayList<>();
    try {
      connection.resultsOfText(
          "select * from " + table.fullName() + " where 1 = 0",
          0,
          result -> {
            ResultSetMetaData described = result.getMetaData();
            for (int column = 1; column <= described.getColumnCount(); column++) {
              columns.add(
                  described.getColumnName(column) + " " + described.getColumnTypeName(column));
            }
            return 0;
          });
    } catch (SQLException e) {
      if (!connection.recover()) {
        throw e;
      }
    }
    return String.join(", ", columns);
  }
}
