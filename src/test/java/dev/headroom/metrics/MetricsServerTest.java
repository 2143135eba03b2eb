package dev.headroom.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.step.Phase;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Totals;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsServerTest {
  private final List<String> notes = new ArrayList<>();

  private MetricsServer serve(String address) {
    return new MetricsServer(address, () -> false, notes::add);
  }

  @Test
  void secondsAddUpAndNamesStayText() throws IOException {
    Totals totals = new Totals(1);
    totals.type(0).record(Outcome.COMMITTED, 3_000, 0, 0, 0);
    totals.type(0).record(Outcome.TIMED_OUT, 70_000_000, 0, 0, 0);
    try (MetricsServer server = serve("127.0.0.1:0")) {
      for (Phase phase : List.of(Phase.WARMUP, Phase.MEASURE)) {
        server.closed(
            new SecondListener.Second(
                "a\"}\n", 3, phase, ClosedLoop.USERS.of(40), List.of("pay"), totals));
      }
      String page =
          com.google.common.io.Resources.toString(
              URI.create(notes.get(0).replaceFirst(".* ", "")).toURL(), UTF_8);

      assertThat(page.replace("backend=\"a\\\"}\\n\",", ""))
          .contains(
              "headroom_load{by=\"users\"} 40",
              "headroom_phase{phase=\"measure\"} 1",
              "headroom_phase{phase=\"warmup\"} 0",
              "headroom_transactions_total{outcome=\"timed_out\",transaction=\"pay\"} 2",
              "headroom_response_seconds_bucket{transaction=\"pay\",le=\"0.0025\"} 0",
              "headroom_response_seconds_bucket{transaction=\"pay\",le=\"0.005\"} 2",
              "headroom_response_seconds_bucket{transaction=\"pay\",le=\"60.0\"} 2",
              "headroom_response_seconds_count{transaction=\"pay\"} 4",
              "headroom_response_seconds_sum{transaction=\"pay\"} 140.006");
    }
  }

  @Test
  void aReplyThatHasBegunEndsBeforeTheServerCloses() throws Exception {
    // The page must be larger than the sockets' buffers.
    List<String> types = IntStream.range(0, 500).mapToObj(n -> "t".repeat(1000) + n).toList();
    MetricsServer server = serve("127.0.0.1:0");
    server.closed(
        new SecondListener.Second(
            "a", 1, Phase.MEASURE, ClosedLoop.USERS.of(1), types, new Totals(types.size())));

    try (InputStream page = URI.create(notes.get(0).replaceFirst(".* ", "")).toURL().openStream()) {
      Thread closing = new Thread(server::close);
      closing.start();
      while (closing.isAlive() && closing.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(5);
      }

      assertThat(new String(page.readAllBytes(), UTF_8).contains("headroom_transactions_total"))
          .isTrue();
      closing.join();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9464", ":9464", "127.0.0.1", "127.0.0.1:70000", "::1:9464", ""})
  void anAddressNeedsBothParts(String address) {
    assertThatThrownBy(() -> serve(address)).hasMessageContaining("must be HOST:PORT");
  }

  @Test
  void aPortThatIsTakenIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> serve("localhost:" + taken.getLocalPort()))
          .hasMessageContaining("cannot listen on localhost:" + taken.getLocalPort());
    }
  }
}
