package dev.headroom.db.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.config.model.Backend;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Rows;
import dev.headroom.db.Table;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Creates and fills tables. */
final class PostgresLoader {
  /** Room for new row versions, and enough pages that the planner does not scan them. */
  private static final String SPREAD_OUT = " with (fillfactor = 10)";

  private PostgresLoader() {}

  static void copyIn(DbConnection connection, String sql, Iterator<String> rows)
      throws SQLException {
    CopyIn copy = connection.jdbc().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
    while (rows.hasNext()) {
      byte[] bytes = rows.next().getBytes(UTF_8);
      copy.writeToCopy(bytes, 0, bytes.length);
    }
    copy.endCopy();
  }

  static void createTable(DbConnection connection, Table table, Backend backend)
      throws SQLException {
    // Customers are picked by their place in name order, which must not depend on a locale.
    String columns =
        table.columnDefinitions(
            column -> column.standardType() + (column.isText() ? " collate \"C\"" : ""));
    connection.inTransaction(
        () -> {
          connection.execute(
              "create table %s (%s)%s%s"
                  .formatted(
                      table.name(),
                      columns,
                      table.hot() ? SPREAD_OUT : "",
                      clause(" tablespace ", backend.tablespaces().tables())));
          connection.execute(
              "comment on table " + table.name() + " is '" + BuiltInDialect.OWNER_MARK + "'");
        });
  }

  static long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    try {
      return connection
          .jdbc()
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "copy " + table.name() + " (" + table.columnNames() + ") from stdin (format binary)",
              new BinaryCopyStream(rows, table.columns().size()));
    } catch (IOException e) {
      throw new SQLException(e);
    }
  }

  static List<String> finishTable(Table table, Backend backend) {
    return Stream.of(
            table.addPrimaryKey(
                clause(" using index tablespace ", backend.tablespaces().indexes())),
            table.createIndexes(clause(" tablespace ", backend.tablespaces().indexes())),
            // Otherwise the first steps would pay for marking every loaded row as visible.
            List.of("vacuum (analyze) " + table.name() + " (" + table.searchedColumnNames() + ")"))
        .flatMap(List::stream)
        .toList();
  }

  private static String clause(String keywords, @Nullable String name) {
    return name == null ? "" : keywords + '"' + name.replace("\"", "\"\"") + '"';
  }
}
