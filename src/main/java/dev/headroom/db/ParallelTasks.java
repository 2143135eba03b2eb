package dev.headroom.db;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.ErrorKind;
import dev.headroom.jvm.Threads;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;

/** Shares a queue of items among a few connections, and stops all of them at the first failure. */
public record ParallelTasks(Database database, int threads) {
  @FunctionalInterface
  public interface Task<T> {
    void run(DbConnection connection, T item) throws SQLException;
  }

  public <T> void forEach(List<T> items, Task<T> task) throws SQLException {
    Queue<T> left = new ConcurrentLinkedQueue<>(items);
    Queue<SQLException> errors = new ConcurrentLinkedQueue<>();
    List<DbConnection> connections = new ArrayList<>();
    List<ListenableFuture<Boolean>> workers = new ArrayList<>();
    try {
      while (connections.size() < threads) {
        connections.add(database.connect());
      }
      for (DbConnection connection : connections) {
        workers.add(
            Futures.submit(() -> work(connection, left, task, errors), Threads.each("loader")));
      }
      Uninterruptibles.getUninterruptibly(Futures.allAsList(workers));
    } catch (ExecutionException e) {
      left.clear();
      connections.forEach(DbConnection::cancel);
      Futures.getUnchecked(Futures.successfulAsList(workers));
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      // A full disk may end all sessions, and only one of them hears why.
      throw errors.stream()
          .filter(error -> database.classify(error) == ErrorKind.NO_SPACE)
          .findFirst()
          .orElse((SQLException) e.getCause());
    } finally {
      connections.forEach(DbConnection::close);
    }
  }

  private static <T> boolean work(
      DbConnection connection, Queue<T> left, Task<T> task, Queue<SQLException> errors)
      throws SQLException {
    try {
      for (T item = left.poll(); item != null; item = left.poll()) {
        task.run(connection, item);
      }
      return true;
    } catch (SQLException e) {
      errors.add(e);
      throw e;
    }
  }
}
