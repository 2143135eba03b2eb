package dev.headroom.db.engine.postgres;

import com.google.common.collect.Streams;
import dev.headroom.config.model.Backend;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.db.table.Rows;
import dev.headroom.db.table.Table;
import dev.headroom.db.table.TableLoader;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Creates Headroom's tables, and fills them with a binary COPY. */
final class PostgresLoader implements TableLoader {
  /** Room for new row versions, and enough pages that the planner does not scan them. */
  private static final String SPREAD_OUT = " with (fillfactor = 10)";

  @Override
  public void createTable(DbConnection connection, Table table, Backend backend)
      throws SQLException {
    // Customers are picked by their place in name order, which must not depend on a locale.
    String columns =
        table.columnDefinitions(
            column -> column.standardType() + (column.isText() ? " collate \"C\"" : ""));
    String storage =
        (table.hot() ? SPREAD_OUT : "") + clause(" tablespace ", backend.tablespaces().tables());
    connection.inTransaction(
        () -> {
          connection.execute("create table %s (%s)%s".formatted(table.name(), columns, storage));
          connection.execute("comment on table " + table.name() + " is '" + OWNER_MARK + "'");
        });
  }

  @Override
  public long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    String copy =
        "copy " + table.name() + " (" + table.columnNames() + ") from stdin (format binary)";
    try {
      CopyManager copies = connection.jdbc().unwrap(PGConnection.class).getCopyAPI();
      return copies.copyIn(copy, new BinaryCopyStream(rows, table.columns().size()));
    } catch (IOException e) {
      throw new OwnSqlException(e.toString());
    }
  }

  @Override
  public long countRows(DbConnection connection, Table table) throws SQLException {
    return connection.one("select count(*) from " + table.name(), row -> row.getLong(1));
  }

  @Override
  public List<String> finishTable(Table table, Backend backend) {
    return Streams.concat(
            table.addPrimaryKey(
                clause(" using index tablespace ", backend.tablespaces().indexes())),
            table.createIndexes(clause(" tablespace ", backend.tablespaces().indexes())),
            // Otherwise the first steps would pay for marking every loaded row as visible.
            Stream.of(
                "vacuum (analyze) " + table.name() + " (" + table.searchedColumnNames() + ")"))
        .toList();
  }

  @Override
  public Optional<String> commentsQuery() {
    return Optional.of(
        """
        select c.relname, obj_description(c.oid, 'pg_class')
        from pg_class c join pg_namespace n on n.oid = c.relnamespace where n.nspname = current_schema()""");
  }

  @Override
  public Optional<String> tablespacesQuery() {
    return Optional.of(
        """
        select spcname from pg_tablespace
        where spcname <> 'pg_global' and (has_tablespace_privilege(oid, 'create')
          or oid = (select dattablespace from pg_database where datname = current_database()))
        order by 1""");
  }

  private static String clause(String keywords, @Nullable String name) {
    return name == null ? "" : keywords + '"' + name.replace("\"", "\"\"") + '"';
  }
}
