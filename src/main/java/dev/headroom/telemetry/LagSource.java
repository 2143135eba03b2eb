package dev.headroom.telemetry;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.replication.Replication;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** How far one replica is behind, over a connection to it and one to the primary. */
public final class LagSource implements ReadingSource {
  /** The gauge, in seconds. */
  static final String LAG = "lag";

  private static final Duration SILENCE = Duration.ofSeconds(10);

  private final Database primary;
  private final Database replica;
  private final Replication replication;
  private final LagMeter meter = new LagMeter();
  private final Map<Database, DbConnection> connections = new HashMap<>();
  private OptionalLong replayed = OptionalLong.empty();

  public LagSource(Database primary, Database replica) {
    this.primary = primary;
    this.replica = replica;
    this.replication = new Replication(primary.dialect());
  }

  @Override
  public Reading read() {
    List<String> notes = new ArrayList<>();
    try {
      OptionalLong written = replication.written(connection(primary));
      written.ifPresent(position -> meter.written(System.nanoTime(), position));
      readReplica(notes);
      return written.isPresent() && replayed.isPresent()
          ? new Reading(Map.of(), Map.of(LAG, meter.lag(replayed.getAsLong())), notes)
          : Reading.failed(
              "the lag of %s is not known, as the servers tell no position in a log that they share"
                  .formatted(replica.backend().url()));
    } catch (SQLException e) {
      close();
      return Reading.failed("the primary did not always tell its position in the log");
    }
  }

  /** A replica that is out of reach stays where it was, and so falls behind. */
  private void readReplica(List<String> notes) {
    try {
      replayed = replication.replayed(connection(replica));
    } catch (SQLException e) {
      close();
      notes.add(
          "the replica %s did not always answer (%s)"
              .formatted(replica.backend().url(), replica.describe(e)));
    }
  }

  private DbConnection connection(Database database) throws SQLException {
    if (!connections.containsKey(database)) {
      connections.put(database, database.connect(SILENCE));
    }
    return requireNonNull(connections.get(database));
  }

  @Override
  public void close() {
    connections.values().forEach(DbConnection::close);
    connections.clear();
  }
}
