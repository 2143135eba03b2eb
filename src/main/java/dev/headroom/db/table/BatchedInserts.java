package dev.headroom.db.table;

import com.google.common.collect.Iterators;
import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Loads rows with INSERTs of many rows each, where there is no faster way in. */
public final class BatchedInserts {
  private static final int ROWS_PER_INSERT = 100;
  private static final int INSERTS_PER_COMMIT = 50;

  private BatchedInserts() {}

  /** {@code mostRows} is for a server that limits the size of a statement. */
  public static long load(DbConnection connection, Table table, Rows rows, int mostRows)
      throws SQLException {
    Iterator<List<List<@Nullable Object>>> batches =
        Iterators.partition(RowValues.stream(rows).iterator(), Math.min(mostRows, ROWS_PER_INSERT));
    AtomicLong taken = new AtomicLong();
    while (batches.hasNext()) {
      connection.inTransaction(
          () -> {
            for (int i = 0; i < INSERTS_PER_COMMIT && batches.hasNext(); i++) {
              taken.addAndGet(insert(connection, table, batches.next()));
            }
          });
    }
    return taken.get();
  }

  private static int insert(
      DbConnection connection, Table table, List<List<@Nullable Object>> batch)
      throws SQLException {
    String row = "(?" + ", ?".repeat(table.columns().size() - 1) + ")";
    String values = row + (", " + row).repeat(batch.size() - 1);
    return connection.update(
        "insert into %s (%s) values %s".formatted(table.name(), table.columnNames(), values),
        batch.stream().flatMap(List::stream).toArray());
  }
}
