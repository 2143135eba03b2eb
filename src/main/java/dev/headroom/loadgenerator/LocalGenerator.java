package dev.headroom.loadgenerator;

import dev.headroom.db.Database;
import dev.headroom.load.Agent;
import dev.headroom.load.PoolShare;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;

/** Runs the users in this process. */
public record LocalGenerator(Workload workload) implements Generator {
  @Override
  public Agent start(Job job, long seed, Runnable whileWaiting) {
    WorkerPool workers =
        new WorkerPool(
            workload, job, seed, PoolShare.all(job.backend().connections()), whileWaiting);
    long origin = System.nanoTime();
    return workers.start(() -> System.nanoTime() - origin);
  }

  @Override
  public void fill(Job job, Database database, Dataset.Progress progress) throws SQLException {
    workload.fill(database, 0, 1, progress);
  }
}
