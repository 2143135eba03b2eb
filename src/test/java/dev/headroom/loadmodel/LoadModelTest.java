package dev.headroom.loadmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Step;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every kind of load must do. */
class LoadModelTest {
  @TempDir Path directory;

  @Test
  void everyKindIsListed() {
    assertThat(LoadModel.all())
        .<Class<?>>map(Object::getClass)
        .containsExactlyInAnyOrder(LoadModel.class.getPermittedSubclasses());
  }

  @ParameterizedTest
  @MethodSource("dev.headroom.loadmodel.LoadModel#all")
  void aSearchFindsTheLoadThatFillsTheServerAndSavesItUnderItsOwnName(LoadModel by)
      throws IOException {
    Simulation simulation =
        Simulation.of(
            SimulatedAgent.Service.taking(() -> 0.1),
            "backends.a.connections=4",
            "ramp={by: %s, hold: 5m, cycle: 1m}".formatted(by.key()));

    Cutoff cutoff = simulation.search();

    double pauseAndLimit = 21 + 1;
    assertThat(cutoff.load()).isCloseTo(by.loadAt(40, pauseAndLimit), withinPercentage(5));
    Step light =
        simulation.steps.stream()
            .filter(step -> step.seconds() >= 25)
            .min(Comparator.comparingDouble(Step::load))
            .orElseThrow();
    assertThat(light.audit().impliedLoad()).isCloseTo(light.load(), withinPercentage(10));

    Result result = Samples.result(simulation.backend());
    JsonNode file =
        new ObjectMapper()
            .readTree(Samples.save(result, directory).resolve("result.json").toFile());
    assertThat(file.at("/backends/0/cutoff/" + by.key()).asDouble()).isEqualTo(cutoff.load());
    assertThat(ResultFolder.read(directory).backends().get(0).cutoff()).isEqualTo(cutoff);
  }
}
