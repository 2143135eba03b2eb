package dev.headroom.workload.tpcc;

import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;

public final class Loads {
  private Loads() {}

  public static Dataset of(TpccWorkload workload, Database database, DbConnection connection)
      throws SQLException {
    Dataset dataset = workload.on(database, connection);
    dataset.load(progress -> workload.fill(database, 0, 1, progress), (stage, fraction) -> {});
    return dataset;
  }
}
