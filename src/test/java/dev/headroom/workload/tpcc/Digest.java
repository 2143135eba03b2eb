package dev.headroom.workload.tpcc;

import dev.headroom.db.Column;
import dev.headroom.db.DbConnection;
import dev.headroom.db.RowValues;
import dev.headroom.db.Rows;
import dev.headroom.workload.Rng;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A fingerprint of each table that ignores the order of rows and the value of timestamps. */
final class Digest {
  private Digest() {}

  static Map<TpccTable, Long> of(DbConnection connection) throws SQLException {
    Map<TpccTable, Long> digests = new EnumMap<>(TpccTable.class);
    for (TpccTable table : TpccTable.values()) {
      List<Column> columns = table.table().columns();
      List<Long> rows =
          connection.first(
              Integer.MAX_VALUE,
              "select * from " + table.table().name(),
              row -> {
                List<Object> values = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                  values.add(row.getObject(column));
                }
                return hash(columns, values);
              });
      digests.put(table, rows.stream().mapToLong(Long::longValue).sum());
    }
    return digests;
  }

  /** What a load should hold, made on one thread and with no database. */
  static Map<TpccTable, Long> ofPopulation(long seed, int warehouses) {
    Map<TpccTable, Long> digests = new EnumMap<>(TpccTable.class);
    for (TpccTable table : TpccTable.values()) {
      List<Column> columns = table.table().columns();
      for (int warehouse = 1;
          warehouse <= (table == TpccTable.ITEM ? 1 : warehouses);
          warehouse++) {
        digests.merge(
            table,
            generated(seed, table, warehouse).mapToLong(row -> hash(columns, row)).sum(),
            Long::sum);
      }
    }
    return digests;
  }

  static Stream<List<Object>> generated(long seed, TpccTable table, int warehouse) {
    Rows rows = new Population(seed, table, warehouse, LocalDateTime.of(2020, 1, 1, 0, 0));
    return Stream.generate(() -> RowValues.next(rows))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private static long hash(List<Column> columns, List<Object> values) {
    long hash = 0;
    for (int i = 0; i < columns.size(); i++) {
      Object value = values.get(i);
      String text =
          value == null
              ? "null"
              : columns.get(i).type() == Column.Type.TIMESTAMP ? "time" : value.toString();
      hash = Rng.of(hash, text, i).nextLong();
    }
    return hash;
  }
}
