package dev.headroom.workload.tpcc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.headroom.db.Column;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * The table {@code headroom_loading}, which is there only while a load is unfinished. It lists the
 * tables of each warehouse that are complete, so that a load which was cut short can go on.
 */
record LoadProgress(DbConnection connection) {
  static final Table TABLE =
      new Table(
          "headroom_loading",
          List.of(
              Column.varchar("name", 64), Column.integer("warehouse"), Column.bigint("row_count")),
          List.of("name", "warehouse"),
          List.of());

  /** One table's rows for one warehouse. */
  record Part(String table, int warehouse) {}

  /** Its first row tells which load it is of. */
  void begin(LoadRecord load) throws SQLException {
    add(new Part(nameOf(load), 0), 0);
  }

  boolean isOf(LoadRecord load) throws SQLException {
    return complete().contains(new Part(nameOf(load), 0));
  }

  void add(Part part, long rows) throws SQLException {
    connection.update(
        "insert into headroom_loading (name, warehouse, row_count) values (?, ?, ?)",
        part.table,
        part.warehouse,
        rows);
  }

  Set<Part> complete() throws SQLException {
    return Set.copyOf(
        connection.query(
            "select name, warehouse from headroom_loading",
            row -> new Part(row.getString(1), row.getInt(2))));
  }

  /**
   * Removes the rows of the parts that are not complete, and tells whether the rest are all there.
   */
  boolean tidy(TpccTable table) throws SQLException {
    String name = table.tableName();
    String listed = "from headroom_loading where name = '" + name + "'";
    connection.execute(
        "delete from %s where %s not in (select warehouse %s)"
            .formatted(name, table.warehouseColumn().orElse("1"), listed));
    // A sum, since SQL Server's count overflows.
    return connection
        .first(
            1,
            "select (select sum(cast(1 as decimal(18))) from %s), (select sum(row_count) %s)"
                .formatted(name, listed),
            row -> row.getLong(1) == row.getLong(2))
        .get(0);
  }

  private static String nameOf(LoadRecord load) {
    return Hashing.sha256().hashString(load.describe(), UTF_8).toString();
  }
}
