package dev.headroom.tpcc;

import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.db.ParallelTasks;
import dev.headroom.db.RowSink;
import dev.headroom.db.Rows;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Fills the empty tables over several connections, and builds their keys and statistics. */
final class Loader {
  private static final int MAX_THREADS = 16;
  private static final int ROWS_PER_REPORT = 1_000;

  private final Database database;
  private final long seed;
  private final int warehouses;
  private final int threads;
  private final LocalDateTime now =
      LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);

  Loader(Database database, long seed, int warehouses) {
    this.database = database;
    this.seed = seed;
    this.warehouses = warehouses;
    this.threads =
        Math.min(
            Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()),
            database.backend().connections());
  }

  /** A part is every so-manyth warehouse. Items belong to none, and go in with the first. */
  void fill(int part, int parts, Dataset.Progress progress) throws SQLException {
    int[] own =
        IntStream.iterate(
                part + 1, warehouse -> warehouse <= warehouses, warehouse -> warehouse + parts)
            .toArray();
    double total = (double) rowsFor(own.length);
    AtomicLong filled = new AtomicLong();
    Runnable report =
        () -> progress.advanced(Math.min(1, filled.addAndGet(ROWS_PER_REPORT) / total));
    ParallelTasks.run(
        database,
        threads,
        Arrays.stream(own)
            .boxed()
            .flatMap(
                warehouse ->
                    Arrays.stream(TpccTable.values())
                        .filter(table -> table != TpccTable.ITEM || warehouse == 1)
                        .<ParallelTasks.Task>map(
                            table -> link -> fill(link, table, warehouse, report)))
            .iterator());
    progress.advanced(1);
  }

  private void fill(Link link, TpccTable table, int warehouse, Runnable report)
      throws SQLException {
    CountedRows rows = new CountedRows(new Population(seed, table, warehouse, now), report);
    long taken = database.builtIn().load(link, table.table(), rows);
    if (taken != rows.count) {
      throw new SQLException(
          "the server took " + taken + " of " + rows.count + " rows for " + table.table().name());
    }
  }

  void finish(Dataset.Progress progress) throws SQLException {
    AtomicLong finished = new AtomicLong();
    ParallelTasks.run(
        database,
        threads,
        Arrays.stream(TpccTable.values())
            .<ParallelTasks.Task>map(table -> link -> finish(link, table, finished, progress))
            .iterator());
  }

  private void finish(Link link, TpccTable table, AtomicLong finished, Dataset.Progress progress)
      throws SQLException {
    List<String> statements = database.builtIn().finishTable(table.table(), database.backend());
    for (String statement : statements) {
      progress.advanced((double) finished.get() / rowsFor(warehouses));
      link.execute(statement);
      finished.addAndGet(Population.rowCount(table, warehouses) / statements.size());
    }
  }

  private static long rowsFor(int warehouses) {
    return Arrays.stream(TpccTable.values())
        .mapToLong(table -> Population.rowCount(table, warehouses))
        .sum();
  }

  private static final class CountedRows implements Rows {
    private final Rows rows;
    private final Runnable report;
    private long count;

    CountedRows(Rows rows, Runnable report) {
      this.rows = rows;
      this.report = report;
    }

    @Override
    public boolean next(RowSink sink) {
      boolean more = rows.next(sink);
      if (more && ++count % ROWS_PER_REPORT == 0) {
        report.run();
      }
      return more;
    }
  }
}
