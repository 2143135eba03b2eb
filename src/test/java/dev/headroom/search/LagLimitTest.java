package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.headroom.analysis.Judged;
import dev.headroom.analysis.diagnosis.Bottleneck;
import dev.headroom.analysis.diagnosis.Diagnosis;
import dev.headroom.analysis.finding.ServerFinding;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.experiment.scenario.MeasurementLoop;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRules;
import dev.headroom.report.Document;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Finding;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.History;
import dev.headroom.stats.SecondStats;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server with room for 1,000 TPS, whose replica applies 300. */
class LagLimitTest {
  private static final double REPLAY = 300;

  private static final class Replicated implements MeasurementLoop.Store, StepObserver {
    final List<Double> lags = new ArrayList<>();
    final History history = History.empty();
    boolean readable = true;
    double behind;
    Cutoff cutoff;

    @Override
    public void closed(SecondStats stats, Position position) {
      behind = Math.max(0, behind + stats.totals().all().completions() - REPLAY);
      lags.add(behind / REPLAY);
    }

    @Override
    public Duration replicationLag() {
      return Duration.ofMillis(Math.round(1e3 * behind / REPLAY));
    }

    @Override
    public Telemetry telemetry(long firstSecond, int seconds) {
      List<Double> own = lags.subList((int) firstSecond, (int) firstSecond + seconds);
      double rise = own.get(seconds - 1) - own.get(0);
      return new Telemetry(
          null,
          null,
          null,
          List.of(
              new Telemetry.Replica(
                  "r",
                  readable
                      ? new Telemetry.Lag(0, Collections.max(own), rise / seconds, rise > 1.5)
                      : null,
                  null)),
          List.of());
    }

    @Override
    public void add(Step step, boolean held, Cutoff standing) {
      cutoff = standing;
    }

    @Override
    public void waiting() {}

    BackendResult search(String... settings) {
      Plan plan =
          Plans.with(
              ObjectArrays.concat(
                  new String[] {
                    "ramp.by=rate",
                    "backends.a.connections=4",
                    "backends.a.replicas=jdbc:h2:mem:replica"
                  },
                  settings,
                  String.class));
      StepRules rules =
          StepRules.of(plan, new TpccWorkload(Plans.tpcc(plan), plan.seed()).mix(), false, 1);
      Simulation.loop(
              new SimulatedAgent(plan, SimulatedAgent.Service.taking(() -> 0.004)), 0, rules, this)
          .run(Simulation.searchOf(plan, Optional.empty(), 0), history);
      BackendResult empty = Samples.backend("a", cutoff);
      return new BackendResult(
          "a",
          empty.given(),
          cutoff,
          history.steps(),
          history.windows().stream().map(HoldWindow::new).toList(),
          empty.runs());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "none"})
  void withALimitTheCutoffIsWhatTheReplicaApplies(String hold) {
    BackendResult backend = new Replicated().search("cutoff.max-lag=5s", "ramp.hold=" + hold);
    assertThat(backend.cutoff().load()).isBetween(0.96 * REPLAY, 1.02 * REPLAY);
    assertThat(backend.cutoff().has(CutoffFinding.LimitedByLag.class)).isTrue();
    assertThat(Document.of(SavedResult.of(Samples.result(backend))).markdown())
        .contains("before a replica falls behind");
    assertThat(Diagnosis.of(backend).cause()).isEqualTo(Bottleneck.Cause.REPLICATION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "none"})
  void aLagThatCannotBeReadMeetsNoGate(String hold) {
    Replicated server = new Replicated();
    server.readable = false;

    BackendResult backend = server.search("cutoff.max-lag=5s", "ramp.hold=" + hold);

    assertThat(backend.steps()).extracting(Step::verdict).doesNotContain(Verdict.UNDER);
    assertThat(Gates.of(Samples.result(backend)).serving(OpenLoop.RATE.of(500)).state())
        .isEqualTo(Gate.State.UNCLEAR);
  }

  @Test
  void withoutOneAFindingSaysSoAndNoGateIsMetAboveThat() {
    BackendResult backend =
        new Replicated().search("ramp={by: rate, rates: [200, 400, 600], resolution: none}");
    assertThat(Judged.findings(backend))
        .filteredOn(ServerFinding.LagGrowing.class::isInstance)
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .startsWith("at 400 TPS");
    assertThat(Gates.of(Samples.result(backend)).serving(OpenLoop.RATE.of(200)).state())
        .isEqualTo(Gate.State.MET);
    assertThat(Judged.doubts(Gates.of(Samples.result(backend)).serving(OpenLoop.RATE.of(500))))
        .containsExactly("lag-growing");
  }
}
