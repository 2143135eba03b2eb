package dev.headroom.workload.tpcc.data;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.Identifiers;
import dev.headroom.db.table.Table;
import dev.headroom.db.table.TableLoader;
import dev.headroom.text.Digest;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * The table {@code headroom_loading}, which is there only while a load is unfinished. It lists the
 * tables of each warehouse that are complete, so that a load which was cut short can go on.
 */
public record LoadProgress(DbConnection connection, TpccNames names) {
  static final Table TABLE =
      Table.of(
          "headroom_loading",
          "name varchar(64), warehouse integer, row_count bigint",
          "name",
          "warehouse");

  /** One table's rows for one warehouse. */
  public record Part(String table, int warehouse) {}

  /** The first row tells which load the table is of. */
  void begin(LoadRecord load) throws SQLException {
    add(new Part(nameOf(load), 0), 0);
  }

  boolean isOf(LoadRecord load) throws SQLException {
    return complete().contains(new Part(nameOf(load), 0));
  }

  void add(Part part, long rows) throws SQLException {
    connection.update(
        "insert into %s (name, warehouse, %s) values (?, ?, ?)".formatted(tableName(), rowCount()),
        part.table,
        part.warehouse,
        rows);
  }

  public Set<Part> complete() throws SQLException {
    return Set.copyOf(
        connection.query(
            "select name, warehouse from " + tableName(),
            row -> new Part(row.getString(1), row.getInt(2))));
  }

  /** Removes the rows of incomplete parts, and tells whether the rest are all there. */
  boolean tidy(TableLoader loader, TpccTable table) throws SQLException {
    String name = names.of(table).name();
    String column = table.warehouseColumn().orElse("1");
    String listed = "from %s where name = '%s'".formatted(tableName(), table.tableName());
    List<String> partial =
        connection.query(
            "select distinct %s from %s where %s not in (select warehouse %s)"
                .formatted(column, name, column, listed),
            row -> row.getString(1));
    if (!partial.isEmpty()) {
      loader.deleteMany(
          connection,
          "delete from %s where %s in (%s)".formatted(name, column, String.join(", ", partial)));
    }
    Count count = count(loader, table);
    return count.found() == count.sent();
  }

  /** A table's rows, and the rows and number of its complete parts. */
  record Count(long found, long sent, long parts) {}

  Count count(TableLoader loader, TpccTable table) throws SQLException {
    long found = loader.countRows(connection, names.of(table));
    return connection.one(
        "select sum(%s), count(*) from %s where name = '%s'"
            .formatted(rowCount(), tableName(), table.tableName()),
        row -> new Count(found, row.getLong(1), row.getLong(2)));
  }

  private String rowCount() throws SQLException {
    return Identifiers.quoted(connection, "row_count");
  }

  String tableName() {
    return names.of(TABLE).name();
  }

  private static String nameOf(LoadRecord load) {
    return Digest.whole(load.describe());
  }
}
