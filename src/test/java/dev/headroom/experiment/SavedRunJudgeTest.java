package dev.headroom.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.compare.Study;
import dev.headroom.analysis.response.OtherLimit;
import dev.headroom.cli.Cli;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.experiment.output.ResultRecorder;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.experiment.scenario.MeasurementLoop;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadgenerator.Workloads;
import dev.headroom.measure.Simulation;
import dev.headroom.measure.StepObserver;
import dev.headroom.measure.StepRules;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Result;
import dev.headroom.result.Run;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.History;
import dev.headroom.stats.SecondStats;
import dev.headroom.store.ResultFolder;
import dev.headroom.store.SecondLog;
import dev.headroom.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulated runs are saved as real ones are, and judged again from their files. */
class SavedRunJudgeTest {
  @TempDir Path directory;

  /** One server with exponential service times of 10 ms: by rate, the mean is 1 / (100 - rate). */
  private Result run(String... settings) {
    return runWith(null, () -> 1, settings);
  }

  private Result runWith(Long checkpointSeconds, DoubleSupplier slowdown, String... settings) {
    Plan plan = Plans.with(settings);
    Workload workload = Workloads.of(plan.workload(), plan.seed());
    Run.Setup setup =
        new Run.Setup(
            "url",
            "server",
            "1",
            false,
            Map.of("connections", "1"),
            Map.of(),
            null,
            checkpointSeconds);
    Random random = new Random(7);
    try (ResultFolder folder = ResultFolder.create(saved())) {
      ResultRecorder recorder =
          new ResultRecorder(folder, ResultRecorder.blank(plan, workload, false));
      RunRecorder only = recorder.of(0, 1);
      only.update(run -> run.withSetup(setup));
      SecondLog log = only.secondLog(workload.mix().names());
      class Keeper implements MeasurementLoop.Store, StepObserver {
        @Override
        public void add(Step step, boolean held, Cutoff standing) {
          only.add(step, held, standing);
        }

        @Override
        public void closed(SecondStats stats, Position at) {
          log.append(1, at.phase(), at.load(), stats);
        }

        @Override
        public void waiting() {}
      }
      SimulatedAgent agent =
          new SimulatedAgent(
              plan,
              SimulatedAgent.Service.taking(
                  () -> -0.01 * slowdown.getAsDouble() * Math.log(1 - random.nextDouble())));
      Simulation.loop(agent, 0, StepRules.of(plan, workload.mix(), false, 1), new Keeper())
          .run(Simulation.searchOf(plan, setup.checkpoints(), 0), History.empty());
      only.update(run -> run.ended(null));
      recorder.end(Result.Status.COMPLETE);
    }
    return ResultFolder.read(saved());
  }

  private Result byRate() {
    return run(
        "backends.a.connections=1", "ramp={by: rate, from: 30, hold: 30m}", "cutoff.limit=100ms");
  }

  private Path saved() {
    return directory.resolve("saved");
  }

  private Cutoff judged(Result result, String... overrides) {
    return new SavedRunJudge(saved(), result, List.of(overrides))
        .result()
        .backends()
        .get(0)
        .cutoff();
  }

  @Test
  void aHoldThatWasShortForTheServersCheckpointsStaysShort() {
    AtomicLong calls = new AtomicLong();
    Result result =
        runWith(
            1_800L,
            () -> calls.incrementAndGet() % 8_000 < 1_600 ? 1.8 : 1,
            "backends.a.connections=1",
            "tpcc.pacing=0.2",
            "ramp={budget: 20m, warmup: 10s, measure: 20s}");
    Cutoff first = result.backends().get(0).cutoff();

    Cutoff again = judged(result, "cutoff.max-errors=2%");

    assertThat(first.hold().cycle().source()).isEqualTo(Hold.Cycle.Source.THROUGHPUT);
    assertThat(first.has(CutoffFinding.ShortHold.class)).isTrue();
    assertThat(Samples.findings(again)).containsAll(Samples.findings(first));
    assertThat(again.low()).isEqualTo(first.low());
  }

  @Test
  void aLimitNearTheHoldGetsACutoffAndAFarOneOnlyBounds() {
    Result result = byRate();

    Cutoff near = judged(result, "cutoff.limit=125ms");
    Cutoff far = judged(result, "cutoff.limit=20ms");

    assertThat(near.hold()).isNotNull();
    assertThat(92.0).isBetween(near.low(), near.high());
    assertThat(near.load()).isGreaterThan(result.backends().get(0).cutoff().load());
    assertThat(far.hasPointEstimate()).isFalse();
    assertThat(far.low()).isNull();
    assertThat(far.high()).isBetween(50.0, 92.0);
    assertThat(far.has(CutoffFinding.FarFromSteps.class)).isTrue();
    assertThat(OtherLimit.of(Study.of(List.of(SavedResult.of(result))).baseline()))
        .extracting(
            bounds -> bounds.limit().limitMs(),
            bounds -> !bounds.cutoff().hasLow(),
            bounds -> bounds.cutoff().exact())
        .containsExactly(
            tuple(10.0, true, false), tuple(100.0, false, true), tuple(1000.0, false, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{by: rate, hold: 10m}", "{hold: 10m}", "{hold: none}"})
  void theSameLimitGivesTheSameFiguresAlsoWithoutTheExactSums(String ramp) throws IOException {
    Result result = run("backends.a.connections=1", "ramp=" + ramp);
    BackendResult before = result.backends().get(0);

    BackendResult again =
        new SavedRunJudge(saved(), result, List.of("cutoff.max-errors=1.1%"))
            .result()
            .backends()
            .get(0);
    Files.delete(saved().resolve("transactions.csv"));

    assertThat(again.steps())
        .extracting(Step::verdict, Step::limits)
        .isEqualTo(
            before.steps().stream().map(step -> tuple(step.verdict(), step.limits())).toList());
    assertThat(again.cutoff().load()).isCloseTo(before.cutoff().load(), withinPercentage(0.1));
    assertThat(judged(result, "cutoff.max-errors=1.1%").load())
        .isCloseTo(before.cutoff().load(), withinPercentage(0.1));
  }

  @Test
  void theCommandSavesANewResultAndLeavesTheOriginal() throws IOException {
    byRate();
    String original =
        Files.readString(saved().resolve("result.json"))
            + Files.readString(saved().resolve("report.html"));
    Path out = directory.resolve("out");

    String answer =
        Cli.run(
                "report",
                saved(),
                "--out",
                out,
                "--set",
                "current-rate=30",
                "--set",
                "cutoff.limits=[{limit: 1s}, {transaction: payment, metric: p90, limit: 250ms}]")
            .expect(0)
            .out();

    JsonNode backend =
        new ObjectMapper().readTree(out.resolve("result.json").toFile()).at("/backends/0");
    assertThat(backend.at("/cutoff/binding/transaction").asText()).isEqualTo("payment");
    // The response is exponential, so its p90 is 2.3 means.
    assertThat(backend.at("/cutoff/rate").asDouble())
        .isCloseTo(100 - Math.log(10) / 0.25, withinPercentage(3));
    assertThat(backend.at("/headroom/times").asDouble())
        .isCloseTo(backend.at("/cutoff/rate").asDouble() / 30, within(1e-5));
    assertThat(answer)
        .containsPattern("a serves 3\\.\\d times today's peak \\(\\d\\.\\d to 3\\.\\d\\)")
        .contains("Each limit");
    assertThat(
            Files.readString(saved().resolve("result.json"))
                + Files.readString(saved().resolve("report.html")))
        .isEqualTo(original);
    Cli.run("report", out, "--out", directory.resolve("third"), "--set", "cutoff.limit=100ms")
        .expect(0);

    assertThat(
            Cli.run("report", saved(), "--out", saved(), "--set", "cutoff.limit=2s")
                .expect(2)
                .err())
        .contains("holds a run");
    assertThat(Cli.run("report", saved(), "--set", "ramp.to=5").expect(2).err())
        .contains("needs a new run");
    Path users =
        Samples.save(Samples.result(Samples.backend("a", "1000")), directory.resolve("users"));
    assertThat(Cli.run("compare", users, saved()).expect(2).err())
        .contains("cannot be set against each other");
    Files.writeString(saved().resolve("1-a.hlog"), "");
    assertThat(Cli.run("report", saved(), "--set", "cutoff.limit=2s").expect(2).err())
        .contains("lack second");
  }
}
