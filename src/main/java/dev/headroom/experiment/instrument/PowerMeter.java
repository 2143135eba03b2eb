package dev.headroom.experiment.instrument;

import dev.headroom.config.model.Backend;
import dev.headroom.db.error.BackendException;
import dev.headroom.experiment.backend.ShellCommand;
import dev.headroom.telemetry.Reading;
import dev.headroom.telemetry.ReadingSource;
import dev.headroom.telemetry.TelemetryCollector;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A backend's {@code watts} command, whose last line is the power that is being drawn. */
final class PowerMeter implements ReadingSource {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final Pattern READING = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?)\\s*(w|watts)?");

  private final ShellCommand command;

  PowerMeter(Backend backend, String command, Path directory) {
    this.command = new ShellCommand(backend, ShellCommand.Role.WATTS, command, directory, PATIENCE);
  }

  @Override
  public Reading read() {
    Deque<String> lines = new ArrayDeque<>();
    try {
      command.run(lines::add, () -> false);
    } catch (BackendException e) {
      return Reading.failed(e.reason());
    }
    lines.removeIf(String::isBlank);
    Matcher reading = READING.matcher(lines.isEmpty() ? "" : lines.getLast().strip());
    // The output may hold a password, so it is not quoted. Zero is a meter that is off.
    return reading.matches() && Double.parseDouble(reading.group(1)) > 0
        ? new Reading(
            Map.of(), Map.of(TelemetryCollector.WATTS, Double.valueOf(reading.group(1))), List.of())
        : Reading.failed(
            "its watts command must print the watts alone on its last line, such as 412.5");
  }
}
