package dev.headroom.experiment.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Plan;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.section.Plans;
import dev.headroom.db.error.BackendException;
import dev.headroom.experiment.backend.ConnectedBackend;
import dev.headroom.experiment.backend.Testbed;
import dev.headroom.experiment.output.Progress;
import dev.headroom.experiment.output.ResultRecorder;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.experiment.output.SilentProgress;
import dev.headroom.loadgenerator.Job;
import dev.headroom.metrics.SecondListener;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Samples;
import dev.headroom.store.ResultFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trials on an embedded database, with a scenario that starts no users. */
class TrialTest {
  private static final String WORKLOAD =
      """
      custom:
        setup: create table t (id int primary key)
        transactions: [{name: add, sql: insert into t values (1)}]
        ledger: {transaction: add, count: select count(*) from t}
      backends: [{name: db, url: 'jdbc:h2:%s/db', connections: 1}]
      """;

  @TempDir Path directory;

  private final List<String> calls = new ArrayList<>();
  private Consumer<RunRecorder> earlier = recorder -> {};
  private Runnable onClose = () -> {};

  /** Notes each call, with the state of the data where the connection is still free. */
  private final class Noting implements Scenario {
    private final ConnectedBackend connected;
    private final Runnable play;

    Noting(ConnectedBackend connected, Runnable play) {
      this.connected = connected;
      this.play = play;
    }

    @Override
    public void beforeLoad() throws SQLException {
      calls.add("beforeLoad " + connected.dataset().inspect().state());
    }

    @Override
    public void afterLoad() throws SQLException {
      calls.add("afterLoad " + connected.dataset().inspect().state());
    }

    @Override
    public void start() {
      calls.add("start");
    }

    @Override
    public void play(Trial trial, Job job, Run.Setup setup) {
      calls.add("play");
      play.run();
    }

    @Override
    public void finish() {
      calls.add("finish");
    }

    @Override
    public void close() {
      calls.add("close");
      onClose.run();
    }

    @Override
    public Ramp.Span windows() {
      return new Ramp.Span(Duration.ofSeconds(1), Duration.ofSeconds(1));
    }

    @Override
    public int step() {
      return 1;
    }
  }

  private Path out() {
    return directory.resolve("out");
  }

  private void run(Runnable play) {
    Plan plan = Plans.read(WORKLOAD.formatted(directory), Map.of());
    Testbed testbed = new Testbed(plan, new SilentProgress());
    boolean again = Files.exists(out());
    try (ResultFolder folder = again ? ResultFolder.reopen(out()) : ResultFolder.create(out())) {
      Result start =
          again ? ResultFolder.read(out()) : ResultRecorder.blank(plan, testbed.workload(), false);
      RunRecorder recorder = new ResultRecorder(folder, start).of(0, 1);
      earlier.accept(recorder);
      testbed.visit(
          plan.backends().get(0),
          "run",
          connected ->
              new Trial(connected, recorder, new Noting(connected, play), SecondListener.NONE)
                  .run(false));
    }
  }

  private Run saved() {
    return ResultFolder.read(out()).backends().get(0).run(1);
  }

  private static void stop() {
    throw new Progress.CancelledException();
  }

  @Test
  void anInstrumentHearsEachStageInTurn() {
    run(() -> {});

    assertThat(calls)
        .containsExactly(
            "beforeLoad ABSENT", "afterLoad COMPLETE", "start", "play", "finish", "close");
    assertThat(saved().openLedger()).isNull();
    assertThat(saved().ledger().balances()).isTrue();
  }

  @Test
  void anInstrumentThatFailsToCloseHidesNoEarlierFailure() {
    RuntimeException stuck = new IllegalStateException("stuck");
    onClose =
        () -> {
          throw stuck;
        };

    assertThatThrownBy(() -> run(TrialTest::stop))
        .isInstanceOf(Progress.CancelledException.class)
        .hasSuppressedException(stuck);
  }

  @Test
  void noInstrumentTouchesAResumedBackendThatHasChanged() {
    earlier =
        recorder -> {
          recorder.update(
              run ->
                  run.withSetup(
                      new Run.Setup("url", "H2", "1", false, Map.of(), Map.of(), null, null)));
          recorder.add(Samples.step(10, 5).build(), false, recorder.run().cutoff());
        };

    assertThatThrownBy(() -> run(() -> {})).isInstanceOf(BackendException.class);
    assertThat(calls).isEmpty();
  }

  @Test
  void aTrialThatIsStoppedIsClosedAndTheNextChecksItsLedgerFirst() {
    assertThatThrownBy(() -> run(TrialTest::stop)).isInstanceOf(Progress.CancelledException.class);

    assertThat(calls).endsWith("play", "close");
    assertThat(saved().openLedger()).isNotNull();
    assertThat(saved().ledger()).isNull();

    run(() -> assertThat(saved().ledger()).isNotNull());
  }
}
