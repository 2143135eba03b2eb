package dev.headroom.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.step.Telemetry;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadingWindowTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void ratesAreOverTheTimeThatWasRead() {
    ReadingWindow window =
        of(
            10,
            Map.of(
                1,
                Map.of(
                    "data_reads",
                    100.0,
                    "data_read_ms",
                    50.0,
                    "cache_lookups",
                    0.0,
                    "cache_misses",
                    0.0),
                9,
                Map.of(
                    "data_reads",
                    900.0,
                    "data_read_ms",
                    2050.0,
                    "cache_lookups",
                    8000.0,
                    "cache_misses",
                    800.0)));

    Telemetry.Server server = TelemetrySummary.server(window);

    assertThat(server.dataReads()).isEqualTo(new Telemetry.Flow(100.0, null, 2.5));
    assertThat(server.cacheHitRate()).isEqualTo(0.9);
    assertThat(
            Stream.of(
                server.dataWrites(), server.logWrites(), server.checkpoints(), server.sessions()))
        .containsOnlyNulls();
    assertThat(window.notes("it")).isEmpty();
  }

  @Test
  void aCounterThatWasResetGivesANoteEvenIfItEndsHigher() {
    ReadingWindow window =
        of(10, Map.of(1, Map.of("n", 100.0), 5, Map.of("n", 0.0), 9, Map.of("n", 500.0)));

    assertThat(window.perSecond("n")).isNull();
    assertThat(window.notes("it")).singleElement().asString().contains("reset");
  }

  @Test
  void aPartOfTheWindowDoesNotStandForTheWhole() {
    ReadingWindow window = of(10, Map.of(1, Map.of("n", 100.0), 4, Map.of("n", 400.0)));

    assertThat(window.perSecond("n")).isNull();
    assertThat(window.notes("it")).singleElement().asString().contains("too seldom");
  }

  @Test
  void sessionsAreAveragedOverTheReadingsThatSawAny() {
    ReadingWindow window =
        new ReadingWindow(
            List.of(
                new ReadingWindow.Timed(
                    0,
                    new Reading(
                        Map.of(),
                        Map.of("sessions/LOCK/row", 3.0, "sessions/LOCK/page", 1.0),
                        List.of())),
                new ReadingWindow.Timed(SECOND, Reading.failed("no answer")),
                new ReadingWindow.Timed(
                    2 * SECOND,
                    new Reading(Map.of(), Map.of("sessions/IDLE/sleep", 4.0), List.of()))),
            2 * SECOND);

    assertThat(TelemetrySummary.server(window).sessions())
        .isEqualTo(Map.of(Telemetry.Activity.LOCK, 2.0, Telemetry.Activity.IDLE, 2.0));
    assertThat(window.notes("it")).containsExactly("no answer");
  }

  private static ReadingWindow of(int seconds, Map<Integer, Map<String, Double>> counters) {
    return new ReadingWindow(
        new TreeMap<>(counters)
            .entrySet().stream()
                .map(
                    entry ->
                        new ReadingWindow.Timed(
                            entry.getKey() * SECOND,
                            new Reading(entry.getValue(), Map.of(), List.of())))
                .toList(),
        seconds * SECOND);
  }
}
