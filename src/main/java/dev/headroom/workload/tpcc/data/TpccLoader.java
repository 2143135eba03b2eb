package dev.headroom.workload.tpcc.data;

import com.google.common.primitives.Ints;
import dev.headroom.db.Database;
import dev.headroom.db.ParallelTasks;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.ErrorCodes;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.db.table.Rows;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.mutable.MutableLong;

/** Fills the empty tables over several connections, and builds their keys and statistics. */
public final class TpccLoader {
  private static final int MAX_THREADS = 16;
  private static final int ROWS_PER_REPORT = 1_000;
  private static final List<TpccTable> TABLES = List.of(TpccTable.values());

  private final Database database;
  private final TpccNames names;
  private final long seed;
  private final int warehouses;
  private final ParallelTasks parallel;
  private final LocalDateTime now =
      LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);

  public TpccLoader(Database database, TpccNames names, long seed, int warehouses) {
    this.database = database;
    this.names = names;
    this.seed = seed;
    this.warehouses = warehouses;
    int cores = Runtime.getRuntime().availableProcessors();
    int most = database.loader().loadsInParallel(database.backend()) ? MAX_THREADS : 1;
    this.parallel =
        new ParallelTasks(database, Ints.min(most, cores, database.backend().connections()));
  }

  /** A part is every so-manyth warehouse. */
  public void fill(int part, int parts, Set<LoadProgress.Part> complete, Dataset.Progress progress)
      throws SQLException {
    record Piece(TpccTable table, int warehouse) {}
    List<Piece> pieces = new ArrayList<>();
    for (int warehouse = part + 1; warehouse <= warehouses; warehouse += parts) {
      for (TpccTable table : TABLES) {
        if (warehouse <= table.warehousesAmong(warehouses)
            && !complete.contains(new LoadProgress.Part(table.tableName(), warehouse))) {
          pieces.add(new Piece(table, warehouse));
        }
      }
    }
    double total = pieces.stream().mapToDouble(piece -> piece.table.rowCount(1)).sum();
    AtomicLong filled = new AtomicLong();
    Runnable report =
        () -> progress.advanced(Math.min(1, filled.addAndGet(ROWS_PER_REPORT) / total));
    parallel.forEach(
        pieces, (connection, piece) -> fill(connection, piece.table, piece.warehouse, report));
    progress.advanced(1);
  }

  private void fill(DbConnection connection, TpccTable table, int warehouse, Runnable report)
      throws SQLException {
    Rows rows = new Population(seed, table, warehouse, now);
    MutableLong sent = new MutableLong();
    Rows counted =
        sink -> {
          boolean more = rows.next(sink);
          if (more && sent.incrementAndGet() % ROWS_PER_REPORT == 0) {
            report.run();
          }
          return more;
        };
    long taken = database.loader().load(connection, names.of(table), counted);
    if (taken != sent.longValue()) {
      throw new OwnSqlException(
          "the server took " + taken + " of " + sent + " rows for " + table.tableName());
    }
    LoadProgress.Part done = new LoadProgress.Part(table.tableName(), warehouse);
    // A proxy may leave an implicit transaction open, so this has its own COMMIT.
    connection.inTransaction(() -> new LoadProgress(connection, names).add(done, taken));
  }

  /** Throws unless new connections see every row that was sent. */
  void verify() throws SQLException {
    Set<String> incomplete = new ConcurrentSkipListSet<>();
    parallel.forEach(
        TABLES,
        (connection, table) -> {
          LoadProgress.Count count =
              new LoadProgress(connection, names).count(database.loader(), table);
          if (count.found() != count.sent() || count.parts() != table.warehousesAmong(warehouses)) {
            incomplete.add(table.tableName());
          }
        });
    if (!incomplete.isEmpty()) {
      throw database.refusal(
          Dataset.lostCommits("does not see the rows sent to " + String.join(", ", incomplete)));
    }
  }

  void finish(boolean resumed, Dataset.Progress progress) throws SQLException {
    double total = TABLES.stream().mapToDouble(table -> table.rowCount(warehouses)).sum();
    AtomicLong finished = new AtomicLong();
    parallel.forEach(
        TABLES,
        (connection, table) -> {
          List<String> all = database.loader().finishTable(names.of(table), database.backend());
          for (String statement : all) {
            progress.advanced(finished.get() / total);
            buildKey(connection, statement, resumed);
            finished.addAndGet(table.rowCount(warehouses) / all.size());
          }
        });
  }

  private void buildKey(DbConnection connection, String sql, boolean resumed) throws SQLException {
    try {
      connection.execute(sql);
    } catch (SQLException e) {
      // A load that was cut short may have built some of the keys.
      if (!resumed || database.dialect().errors().detail(e) != ErrorCodes.Detail.KEY_EXISTS) {
        throw e;
      }
    }
  }
}
