package dev.headroom.workload.custom.interpreter;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.expr.ParamSource;
import dev.headroom.expr.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.FailableLongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Numbers from 0 that no agent and no run on the same data is given twice. Each process reserves a
 * block at a time in the database. Thread-safe.
 */
final class Sequence {
  /** Blocks double, so that a short run wastes few numbers and a fast one seldom waits. */
  private static final long FIRST_BLOCK = 1_000;

  private static final long LARGEST_BLOCK = 1_000_000;
  private static final String READ = "select detail from headroom_custom where fact = 'sequence'";
  private static final String MOVE =
      "update headroom_custom set detail = ? where fact = 'sequence' and detail = ?";

  private long block = FIRST_BLOCK;
  private long next;
  private long end;

  /**
   * To be called before the connection's transaction has begun, since a reservation is committed by
   * itself.
   */
  synchronized long next(DbConnection connection, boolean autoCommit) throws SQLException {
    while (next == end) {
      long first = connection.one(READ, row -> Long.parseLong(row.getString(1)));
      int moved = connection.update(MOVE, Long.toString(first + block), Long.toString(first));
      if (!autoCommit) {
        connection.commit();
      }
      // No row has moved if another agent came between.
      if (moved == 1) {
        next = first;
        end = next + block;
        block = Math.min(2 * block, LARGEST_BLOCK);
      }
    }
    return next++;
  }

  /** Puts a number wherever a {@link ParamSource.Sequence} stands for one. */
  static void replace(
      Map<String, @Nullable Object> values, FailableLongSupplier<SQLException> numbers)
      throws SQLException {
    for (Map.Entry<String, @Nullable Object> entry : values.entrySet()) {
      if (entry.getValue() instanceof ParamSource.Sequence from) {
        entry.setValue(Values.narrow(from.start() + numbers.getAsLong()));
      } else if (entry.getValue() instanceof List<?> list
          && !list.isEmpty()
          && list.get(0) instanceof ParamSource.Sequence from) {
        List<Object> taken = new ArrayList<>();
        while (taken.size() < list.size()) {
          taken.add(Values.narrow(from.start() + numbers.getAsLong()));
        }
        entry.setValue(taken);
      }
    }
  }
}
