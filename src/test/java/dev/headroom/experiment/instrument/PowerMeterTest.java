package dev.headroom.experiment.instrument;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.telemetry.Reading;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PowerMeterTest {
  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the commands are for sh")
  @CsvSource(
      delimiter = '|',
      value = {
        "echo 412.5 | 412.5",
        "echo login ok; echo 90 W; echo | 90",
        "echo 1,200 |",
        "echo outlet 3: 90 |",
        "echo 0 |",
        "echo 90; exit 1 |"
      })
  void takesOnlyAPlainReading(String command, Double watts) {
    Backend backend = Plans.with("backends.a.watts=" + command).backends().get(0);

    Reading reading = new PowerMeter(backend, backend.commands().meter(), Path.of(".")).read();

    assertThat(reading.gauges().get("watts")).isEqualTo(watts);
    assertThat(reading.notes()).hasSize(watts == null ? 1 : 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,224", "1224 W", "1.2kW", "-5", "0"})
  void aNumberThatIsWrittenOddlyIsRefusedAndNotRun(String watts) {
    assertThatThrownBy(() -> Plans.with("backends.a.watts=" + watts))
        .hasMessageContaining("backends.a.watts must be");
  }

  @Test
  void aNumberIsAFactAndACommandIsNotSaved() {
    Plan given =
        Plans.read(
            Plans.SMALLEST,
            Map.of("W", "673"),
            "backends.a.watts=${W}",
            "backends.a.capacity=1.92 TB");

    assertThat(given.backends().get(0).facts())
        .isEqualTo(new Backend.Facts(null, 673.0, null, 1_920_000_000_000L, null, null, null));
    assertThat(Plans.with("backends.a.watts=meter --password hunter2").settings().toString())
        .doesNotContain("hunter2");
  }
}
