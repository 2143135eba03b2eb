package dev.headroom.experiment.backend;

import dev.headroom.config.model.Backend;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.replication.Replication;
import dev.headroom.text.Durations;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/** Readies a backend's replicas for a run. */
public final class Replicas {
  private static final Duration POLL = Duration.ofMillis(200);

  private Replicas() {}

  public static List<Database> of(Backend primary) {
    return primary.replicas().stream().map(primary::on).map(Database::new).toList();
  }

  /** Waits for as long as each makes progress, since a load may have left it far behind. */
  public static void awaitData(ConnectedBackend primary) throws SQLException {
    if (primary.backend().replicas().isEmpty()) {
      return;
    }
    OptionalLong written = new Replication(primary.dialect()).written(primary.connection());
    for (Database replica : of(primary.backend())) {
      String name = "the replica " + replica.backend().url();
      primary.note("waiting for " + name + " to catch up");
      try (DbConnection connection = replica.connect()) {
        if (primary.plan().cutoff().maxLag() != null
            && (written.isEmpty()
                || new Replication(replica.dialect()).replayed(connection).isEmpty())) {
          throw primary.refusal(
              name
                  + " tells no position in the primary's log, so its lag cannot be held against cutoff.max-lag; name a replica that tells it, or remove that limit");
        }
        if (!catchesUp(primary, replica, connection, written.orElse(0))) {
          throw primary.refusal(
              "%s lacks the primary's data, and applied nothing for %s; see that it replicates from `url`, or raise `timeout`"
                  .formatted(name, Durations.show(replica.backend().timeout())));
        }
      } catch (SQLException e) {
        throw replica.failure("read from " + name, e);
      }
    }
  }

  private static boolean catchesUp(
      ConnectedBackend primary, Database replica, DbConnection connection, long written)
      throws SQLException {
    OptionalLong reached = OptionalLong.empty();
    for (long since = System.nanoTime(); ; primary.progress().pause(POLL)) {
      OptionalLong replayed = new Replication(replica.dialect()).replayed(connection);
      if (replayed.orElse(Long.MAX_VALUE) >= written
          && primary.workload().on(replica, connection).inspect().state()
              == Dataset.State.COMPLETE) {
        return true;
      }
      since = replayed.equals(reached) ? since : System.nanoTime();
      reached = replayed;
      if (System.nanoTime() - since > replica.backend().timeout().toNanos()) {
        return false;
      }
    }
  }
}
