package dev.headroom.workload.tpcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.db.BackendException;
import dev.headroom.db.Server;
import dev.headroom.db.TestServer;
import dev.headroom.workload.Dataset;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** What every engine must do in every SQL style. Each subclass names one pair. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
abstract class EngineContract implements TransactionContract, ConcurrencyContract {
  private record Replay(List<Object> screens, Map<TpccTable, Long> data) {}

  private static Replay reference;

  private final TestServer server;
  private final TpccPlan.SqlStyle style;
  private Bench bench;
  private Map<TpccTable, Long> loaded;
  private Replay replay;

  EngineContract(TestServer server, TpccPlan.SqlStyle style) {
    this.server = server;
    this.style = style;
  }

  // In each test, not once for the class, so that a missing server shows as skipped tests.
  @BeforeEach
  void loadAndReplayOnce() throws SQLException {
    server.address();
    if (reference == null) {
      try (Bench h2 = new Bench(TestServer.H2, TpccPlan.SqlStyle.STATEMENTS)) {
        reference = new Replay(h2.replay(), Digest.of(h2.admin));
      }
    }
    if (bench == null) {
      bench = new Bench(server, style);
      loaded = Digest.of(bench.admin);
      replay = new Replay(bench.replay(), Digest.of(bench.admin));
    }
  }

  @AfterAll
  void drop() throws SQLException {
    if (bench != null) {
      bench.close();
    }
  }

  @Override
  public Bench bench() {
    return bench;
  }

  @Test
  void loadsExactlyTheRowsOfTheSeed() throws SQLException {
    assertThat(loaded).isEqualTo(Digest.ofPopulation(bench.plan.seed(), 2));
    assertThat(bench.dataset.inspect().state()).isEqualTo(Dataset.State.COMPLETE);
  }

  @Test
  void theSameSeedShowsTheSameScreensAndLeavesTheSameDataAsOnH2() {
    assertThat(replay.screens()).containsExactlyElementsOf(reference.screens());
    assertThat(replay.data()).isEqualTo(reference.data());
    assertThat(replay.screens())
        .anyMatch(screen -> screen instanceof NewOrder.Screen order && order.total() == null);
    assertThat(
            loaded.keySet().stream()
                .filter(table -> loaded.get(table).equals(replay.data().get(table))))
        .containsExactly(TpccTable.ITEM);
  }

  @Test
  void aWrongPasswordIsOneSentenceWithoutThePassword() {
    assertThatThrownBy(bench.database("backends.db.password=wrong-Pw2")::connect)
        .isInstanceOf(BackendException.class)
        .hasMessageContaining("; check `user` and `password`")
        .hasMessageNotContaining("wrong-Pw2")
        .hasMessageNotContaining("\n");
  }

  @Test
  void describesItsServer() throws SQLException {
    assertThat(Server.describe(bench.admin, bench.database().dialect()).settings()).isNotEmpty();
  }
}
