package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Pool;
import dev.headroom.db.Relay;
import dev.headroom.db.TestServer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundTripsTest {
  @Test
  void aNewOrderInStatementsTakesThreeOnPostgresWhateverItsLines() throws Exception {
    String url = TestServer.POSTGRESQL.address().url();
    Matcher port = Pattern.compile("//(?:localhost|127\\.0\\.0\\.1):(\\d+)").matcher(url);
    assumeTrue(port.find(), "the server is not on a loopback port");
    try (Bench bench = new Bench(TestServer.POSTGRESQL, TpccPlan.SqlStyle.STATEMENTS);
        Relay relay = new Relay(Integer.parseInt(port.group(1)));
        Pool pool =
            new Pool(
                bench.database(
                    "backends.db.connections=1",
                    "backends.db.url=" + port.replaceFirst("//127.0.0.1:" + relay.port())),
                false)) {
      DbConnection connection = pool.take();
      NewOrder order =
          new NewOrder(
              1,
              1,
              1,
              IntStream.rangeClosed(1, 15)
                  .mapToObj(item -> new NewOrder.Line(item < 15 ? 1 : 2, item, 1))
                  .toList());
      // The driver prepares a statement on the server only after a few runs.
      for (int run = 0; run < 10; run++) {
        bench.client.newOrder(connection, order);
      }
      int before = relay.roundTrips();

      bench.client.newOrder(connection, order);

      assertThat(relay.roundTrips() - before).isEqualTo(3);
    }
  }
}
