package dev.headroom.store.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MigrationTest {
  @ParameterizedTest
  @CsvSource({"90s, 90", "30min, 1800", "1h, 3600", "1d, 86400"})
  void aRunLearnsTheTimeBetweenCheckpointsFromTheServersSetting(String setting, long seconds) {
    Map<String, ?> run = Map.of("setup", Map.of("settings", Map.of("checkpoint_timeout", setting)));
    ObjectNode saved =
        new ObjectMapper()
            .valueToTree(
                Map.of("limits", List.of(), "backends", List.of(Map.of("runs", List.of(run)))));

    Migration.upgrade(saved);

    assertThat(saved.at("/backends/0/runs/0/setup/checkpointSeconds").asLong()).isEqualTo(seconds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "over    | mean 1,400 ms is over the limit                             | response",
        "over    | 9% failed, mostly: connection timed out                     | errors",
        "over    | 9% failed, mostly: timed out in the database                | timeouts",
        "over    | 9% failed, mostly: still unanswered when it had to be counted | timeouts",
        "invalid | the generator fell behind                                   | ''"
      })
  void aStepOfTheFirstReleaseLearnsWhyItWasOver(String verdict, String reason, String overBy) {
    ObjectNode saved = new ObjectMapper().valueToTree(Map.of("verdict", verdict, "reason", reason));

    Migration.step(saved);

    assertThat(saved.at("/overBy").asText()).isEqualTo(overBy);
  }
}
