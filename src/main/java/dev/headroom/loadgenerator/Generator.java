package dev.headroom.loadgenerator;

import dev.headroom.db.Database;
import dev.headroom.load.Agent;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.List;

/** Where a run's load comes from. The defaults are those of users in this process. */
public interface Generator extends AutoCloseable {
  /**
   * Opens the pool, and starts the clock as it returns. Stopping the agent closes the pool.
   *
   * @param whileWaiting is called now and then, and may throw to give up
   */
  Agent start(Job job, long seed, Runnable whileWaiting);

  /** Puts the rows into the empty tables of a load that has begun. */
  void fill(Job job, Database database, Dataset.Progress progress) throws SQLException;

  /** Returns once no lost agent can still write to the job's database, or hold its locks. */
  default void awaitLostAgents(Job job, Runnable whileWaiting) {}

  /** The agents that can still be used. */
  default List<String> agents() {
    return List.of();
  }

  /** Whether all the users run on this machine. */
  default boolean isHere() {
    return true;
  }

  @Override
  default void close() {}
}
