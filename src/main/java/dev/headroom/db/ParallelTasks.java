package dev.headroom.db;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.jvm.Threads;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.FailableBiConsumer;

/** Shares a queue of items among a few connections, and stops all of them at the first failure. */
public record ParallelTasks(Database database, int threads) {
  public <T> void forEach(List<T> items, FailableBiConsumer<DbConnection, T, SQLException> task)
      throws SQLException {
    Queue<T> left = new ConcurrentLinkedQueue<>(items);
    Queue<Throwable> errors = new ConcurrentLinkedQueue<>();
    List<DbConnection> connections = new ArrayList<>();
    Consumer<DbConnection> work =
        connection -> {
          try {
            for (T item = left.poll(); item != null; item = left.poll()) {
              task.accept(connection, item);
            }
          } catch (SQLException | RuntimeException | Error e) {
            errors.add(e);
            left.clear();
            connections.forEach(DbConnection::cancel);
          }
        };
    try {
      while (connections.size() < threads) {
        connections.add(database.connect());
      }
      List<Thread> workers =
          connections.stream()
              .map(each -> Threads.start("loader", () -> work.accept(each)))
              .toList();
      workers.forEach(Uninterruptibles::joinUninterruptibly);
    } finally {
      connections.forEach(DbConnection::close);
    }
    if (!errors.isEmpty()) {
      Throwables.throwIfUnchecked(errors.element());
      // A full disk may end all sessions, and only one of them hears why.
      throw (SQLException)
          errors.stream().filter(this::isFullDisk).findFirst().orElse(errors.element());
    }
  }

  private boolean isFullDisk(Throwable error) {
    return error instanceof SQLException sql && database.classify(sql) == ErrorKind.NO_SPACE;
  }
}
