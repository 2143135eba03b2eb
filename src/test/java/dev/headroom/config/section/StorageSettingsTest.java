package dev.headroom.config.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.IoPattern;
import dev.headroom.config.model.Plan;
import dev.headroom.config.model.ProbePlan;
import dev.headroom.text.BadInputException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageSettingsTest {
  private static List<IoPattern> patterns(String... names) {
    return StorageSettings.ofOptions("/data", null, null, List.of(names), false, null).patterns();
  }

  @Test
  void theDefaultSetTakesAFewMinutes() {
    ProbePlan plan = StorageSettings.ofOptions("/data", null, null, List.of(), false, null);

    assertThat(plan.time().multipliedBy(plan.patterns().size())).isEqualTo(Duration.ofSeconds(210));
    assertThat(plan.patterns()).contains(new IoPattern("commit-log", 8192, 0, 1, 1, false, true));
    assertThat(plan.precondition()).isNull();
  }

  @Test
  void aFamilyStandsForItsPatternsAndNoneIsMeasuredTwice() {
    assertThat(patterns("small-db", "small-db-4k"))
        .hasSize(8)
        .contains(new IoPattern("small-db-8k", 8192, 68, 4, 1, true, false));
  }

  @Test
  void aPatternOfOnesOwnReadsTheSameAsAnOptionAndInAWorkload() {
    String own =
        "{name: mine, block: 16KiB, read: 70%, depth: [8, 1], jobs: 2, access: sequential}";
    Plan plan = Plans.with("backends.a.storage={directory: /data, patterns: [" + own + "]}");

    assertThat(plan.backends().get(0).storage().probe().patterns())
        .isEqualTo(patterns(own))
        .containsExactly(
            new IoPattern("mine", 16384, 70, 1, 2, false, false),
            new IoPattern("mine", 16384, 70, 8, 2, false, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {size: 1GB}                                                       | directory
          {directory: d, size: 1MB}                                         | at least 16MB
          {directory: d, patterns: [comit-log]}                             | commit-log
          {directory: d, patterns: [{name: scan, block: 4KiB, read: 0%}]}   | another pattern
          {directory: d, patterns: [{name: x, block: 1000B, read: 0%}]}     | 512
          {directory: d, size: 16MB, patterns: [cloud]}                     | keeps in flight
          {directory: d, precondition-limit: 1m}                            | 2m30s or more
          {cache: {size: 2TiB}}                                             | disk-iops
          """)
  void aBadSectionIsRefusedWithItsRemedy(String section, String message) {
    assertThatThrownBy(() -> Plans.with("backends.a.storage=" + section))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
