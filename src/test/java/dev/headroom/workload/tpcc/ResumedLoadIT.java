package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResumedLoadIT {
  @ParameterizedTest
  @EnumSource
  void aLoadThatIsCutShortTwiceKeepsWhatWasCompleteAndEndsWhole(TestServer server)
      throws SQLException {
    Plan plan = server.plan("backends.db.connections=1");
    Database database = new Database(plan.backends().get(0));
    TpccWorkload workload = new TpccWorkload(Plans.tpcc(plan), plan.seed());
    try (DbConnection connection = database.connect()) {
      Dataset dataset = workload.on(database, connection);
      Dataset.Filler filler = progress -> workload.fill(database, 0, 1, progress);
      dataset.drop();
      try {
        // Among the customers, and so after the stock; then among the keys.
        assertThatThrownBy(() -> dataset.load(filler, stopAt("loading rows", 0.45)))
            .isInstanceOf(CancellationException.class);
        connection.update("update stock set s_data = 'kept' where s_i_id = 1");
        assertThatThrownBy(() -> dataset.load(filler, stopAt("building keys", 0.8)))
            .isInstanceOf(CancellationException.class);
        assertThat(dataset.inspect().resumable()).isTrue();

        dataset.load(filler, (stage, fraction) -> {});

        assertThat(dataset.inspect().state()).isEqualTo(Dataset.State.COMPLETE);
        assertThat(server.hasTable(connection, "headroom_loading")).isFalse();
        assertThat(
                connection.query(
                    "select s_data from stock where s_i_id = 1", row -> row.getString(1)))
            .containsExactly("kept");
        dataset.check(finding -> assertThat(finding.brokenBy()).as(finding.condition()).isEmpty());
      } finally {
        dataset.drop();
      }
    }
  }

  private static Dataset.LoadListener stopAt(String last, double done) {
    return (stage, fraction) -> {
      if (stage.equals(last) && fraction >= done) {
        throw new CancellationException();
      }
    };
  }
}
