package dev.headroom.selftest;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.Column;
import dev.headroom.db.DbConnection;
import dev.headroom.db.RowValues;
import dev.headroom.db.Table;
import dev.headroom.random.Rng;
import dev.headroom.workload.tpcc.TpccTable;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A hash of a table that ignores the order of its rows and the value of its timestamps. */
final class TableHash {
  private TableHash() {}

  static long onServer(DbConnection connection, TpccTable which) throws SQLException {
    Table table = Fixture.NAMES.of(which);
    long sum = 0;
    // One warehouse at a time, since drivers keep a whole result in memory.
    for (int warehouse = 1; warehouse <= warehousesOf(which); warehouse++) {
      String query =
          "select %s from %s where %s = %s"
              .formatted(
                  table.columnNames(),
                  table.name(),
                  which.warehouseColumn().orElse("1"),
                  warehouse);
      for (long hash : connection.first(Integer.MAX_VALUE, query, row -> of(table, row))) {
        sum += hash;
      }
    }
    return sum;
  }

  /** What a load must hold, made with no database. */
  static long ofPopulation(TpccTable which) {
    Table table = Fixture.NAMES.of(which);
    TpccWorkload workload = Fixture.workload(TpccPlan.SqlStyle.STATEMENTS);
    return IntStream.rangeClosed(1, warehousesOf(which))
        .mapToObj(
            warehouse -> workload.population(which, warehouse, LocalDate.EPOCH.atStartOfDay()))
        .flatMap(RowValues::stream)
        .mapToLong(values -> of(table, values))
        .sum();
  }

  /** Adds a value to the hash of those before it. */
  static long add(long hash, @Nullable Object value) {
    return Rng.of(hash, String.valueOf(value), 0).nextLong();
  }

  private static int warehousesOf(TpccTable table) {
    return table.warehouseColumn().isPresent() ? Fixture.WAREHOUSES : 1;
  }

  private static long of(Table table, ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    while (values.size() < table.columns().size()) {
      values.add(row.getObject(values.size() + 1));
    }
    return of(table, values);
  }

  private static long of(Table table, List<@Nullable Object> values) {
    long hash = 0;
    for (int index = 0; index < values.size(); index++) {
      Object value = values.get(index);
      hash =
          add(
              hash,
              table.columns().get(index).type() == Column.Type.TIMESTAMP ? value != null : value);
    }
    return hash;
  }
}
