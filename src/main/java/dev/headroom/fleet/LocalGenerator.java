package dev.headroom.fleet;

import dev.headroom.db.Database;
import dev.headroom.engine.Agent;
import dev.headroom.engine.Seats;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.util.List;

/** Runs the users in this process. */
public record LocalGenerator(Workload workload) implements Generator {
  @Override
  public Agent start(Job job, long seed, Runnable whileWaiting) {
    Crew crew =
        Crew.open(workload, job, seed, Seats.all(job.backend().connections()), whileWaiting);
    long origin = System.nanoTime();
    return crew.start(() -> System.nanoTime() - origin);
  }

  @Override
  public void fill(Job job, Database database, Dataset.Progress progress) throws SQLException {
    workload.fill(database, 0, 1, progress);
  }

  @Override
  public void awaitStrays(Job job, Runnable whileWaiting) {}

  @Override
  public List<String> agents() {
    return List.of();
  }

  @Override
  public boolean isHere() {
    return true;
  }

  @Override
  public void close() {}
}
