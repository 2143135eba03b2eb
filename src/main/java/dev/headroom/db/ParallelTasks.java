package dev.headroom.db;

import dev.headroom.jvm.Threads;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shares a queue of tasks among a few connections, and stops all of them at the first failure. */
public final class ParallelTasks {
  @FunctionalInterface
  public interface Task {
    void run(Link link) throws SQLException;
  }

  private final Database database;
  private final Iterator<Task> tasks;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final List<Link> links = new ArrayList<>();

  private ParallelTasks(Database database, Iterator<Task> tasks) {
    this.database = database;
    this.tasks = tasks;
  }

  public static void run(Database database, int threads, Iterator<Task> tasks) throws SQLException {
    new ParallelTasks(database, tasks).runOn(threads);
  }

  private void runOn(int threads) throws SQLException {
    try {
      while (links.size() < threads) {
        links.add(database.connect());
      }
      CompletableFuture.allOf(
              links.stream()
                  .map(link -> CompletableFuture.runAsync(() -> work(link), Threads.each("loader")))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } finally {
      links.forEach(Link::close);
    }
    Throwable first = failure.get();
    if (first instanceof SQLException e) {
      throw e;
    } else if (first instanceof RuntimeException e) {
      throw e;
    } else if (first instanceof Error e) {
      throw e;
    }
  }

  private void work(Link link) {
    try {
      for (Task task = next(); task != null; task = next()) {
        task.run(link);
      }
    } catch (SQLException | RuntimeException | Error e) {
      if (failure.compareAndSet(null, e)) {
        links.forEach(Link::cancel);
      }
    }
  }

  private synchronized @Nullable Task next() {
    return failure.get() == null && tasks.hasNext() ? tasks.next() : null;
  }
}
