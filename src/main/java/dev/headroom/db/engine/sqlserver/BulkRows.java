package dev.headroom.db.engine.sqlserver;

import com.google.common.collect.ContiguousSet;
import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.table.Column;
import dev.headroom.db.table.RowValues;
import dev.headroom.db.table.Rows;
import dev.headroom.db.table.Table;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows as SQLServerBulkCopy reads them. Its columns are counted from 1. */
final class BulkRows implements ISQLServerBulkData {
  private final List<Column> columns;
  private final Rows rows;
  private List<@Nullable Object> current = List.of();
  private long count;

  BulkRows(Table table, Rows rows) {
    this.columns = table.columns();
    this.rows = rows;
  }

  /** Apart from the loader, whose class must load where this driver is absent. */
  static long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setBulkCopyTimeout(0);
    options.setKeepNulls(true);
    // On a table without keys this lock is shared among bulk loads, and allows minimal logging.
    options.setTableLock(true);
    BulkRows source = new BulkRows(table, rows);
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection.jdbc())) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table.name());
      copy.writeToServer(source);
    }
    return source.count;
  }

  @Override
  public boolean next() {
    current = RowValues.next(rows).orElse(List.of());
    count += current.isEmpty() ? 0 : 1;
    return !current.isEmpty();
  }

  /** A time is sent as text, and datetime2 reads a Timestamp's alike in any language. */
  @Override
  public Object[] getRowData() {
    return current.stream()
        .map(value -> value instanceof LocalDateTime time ? Timestamp.valueOf(time) : value)
        .toArray();
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return ContiguousSet.closed(1, columns.size());
  }

  @Override
  public String getColumnName(int column) {
    return columns.get(column - 1).name();
  }

  @Override
  public int getColumnType(int column) {
    return columns.get(column - 1).type().getVendorTypeNumber();
  }

  @Override
  public int getPrecision(int column) {
    Column of = columns.get(column - 1);
    return of.isTime() ? "yyyy-mm-dd hh:mm:ss.fff".length() : of.size();
  }

  @Override
  public int getScale(int column) {
    return columns.get(column - 1).scale();
  }
}
