package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.Database;
import dev.headroom.db.Pool;
import dev.headroom.db.Relay;
import dev.headroom.db.TestServer;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.tpcc.transaction.NewOrder;
import dev.headroom.workload.tpcc.transaction.TpccClient;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundTripsIT {
  private static final NewOrder ORDER =
      new NewOrder(
          1,
          1,
          1,
          IntStream.rangeClosed(1, 15)
              .mapToObj(item -> new NewOrder.Line(item < 15 ? 1 : 2, item, 1))
              .toList());

  @Test
  void onPostgresANewOrderInStatementsTakesThreeWhateverItsLinesAndADeliveryFive()
      throws Exception {
    String url = TestServer.POSTGRESQL.address().url();
    Matcher port = Pattern.compile("//(?:localhost|127\\.0\\.0\\.1):(\\d+)").matcher(url);
    assumeTrue(port.find(), "the server is not on a loopback port");
    Plan plan = TestServer.POSTGRESQL.plan("tpcc.warehouses=2", "tpcc.sql=statements");
    Database database = new Database(plan.backends().get(0));
    TpccWorkload workload = new TpccWorkload(Plans.tpcc(plan), plan.seed());
    try (DbConnection admin = database.connect();
        Relay relay = new Relay(Integer.parseInt(port.group(1)))) {
      Dataset dataset = Loads.of(workload, database, admin);
      Plan relayed =
          TestServer.POSTGRESQL.plan(
              "backends.db.connections=1",
              "backends.db.url=" + port.replaceFirst("//127.0.0.1:" + relay.port()));
      try (Pool pool = new Pool(new Database(relayed.backends().get(0)), false)) {
        TpccClient client = workload.script(database.dialect()).client();
        DbConnection connection = pool.take();
        assertThat(roundTrips(() -> client.newOrder(connection, ORDER), relay)).isEqualTo(3);
        assertThat(
                roundTrips(
                    () -> assertThat(client.delivery(connection, 1, 1)).isEqualTo(10), relay))
            .isEqualTo(5);
      } finally {
        dataset.drop();
      }
    }
  }

  private static int roundTrips(DbConnection.Work transaction, Relay relay) throws SQLException {
    // The driver prepares a statement on the server only after a few runs.
    for (int run = 0; run < 10; run++) {
      transaction.run();
    }
    int before = relay.roundTrips();
    transaction.run();
    return relay.roundTrips() - before;
  }
}
