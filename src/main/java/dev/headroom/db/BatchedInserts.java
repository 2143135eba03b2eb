package dev.headroom.db;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads rows with INSERTs of many rows each, where there is no faster way in. */
public final class BatchedInserts {
  private static final int ROWS_PER_INSERT = 100;
  private static final int INSERTS_PER_COMMIT = 50;

  private BatchedInserts() {}

  public static long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    return load(connection, table, rows, ROWS_PER_INSERT);
  }

  /** For a server that limits the size of a statement. */
  public static long load(DbConnection connection, Table table, Rows rows, int mostRows)
      throws SQLException {
    AtomicLong taken = new AtomicLong();
    for (long before = -1; before < taken.get(); ) {
      before = taken.get();
      connection.inTransaction(
          () -> {
            for (int i = 0; i < INSERTS_PER_COMMIT; i++) {
              taken.addAndGet(
                  insertSome(connection, table, rows, Math.min(mostRows, ROWS_PER_INSERT)));
            }
          });
    }
    return taken.get();
  }

  private static int insertSome(DbConnection connection, Table table, Rows rows, int count)
      throws SQLException {
    List<List<@Nullable Object>> batch =
        Stream.generate(() -> RowValues.next(rows)).limit(count).flatMap(Optional::stream).toList();
    if (batch.isEmpty()) {
      return 0;
    }
    String row = "(?" + ", ?".repeat(table.columns().size() - 1) + ")";
    return connection.update(
        "insert into %s (%s) values %s%s"
            .formatted(
                table.name(), table.columnNames(), row, (", " + row).repeat(batch.size() - 1)),
        batch.stream().flatMap(List::stream).toArray());
  }
}
