package dev.headroom.search.hold;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import dev.headroom.result.step.Hold.Cycle;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.result.step.Telemetry.Activity;
import dev.headroom.search.steps.Question;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the server's own figures say of how long a hold has to be. */
final class BackgroundWork {
  /** A rate that varies by less than this from window to window is held there by a cap. */
  private static final double FLAT = 0.01;

  private BackgroundWork() {}

  /** The given cycle, or else the time between checkpoints. */
  static Optional<Cycle> cycle(Question question, List<Step> windows) {
    double seconds = 0;
    double count = 0;
    for (Step window : windows) {
      Optional<Double> counted = window.server().map(Telemetry.Server::checkpoints);
      seconds += counted.isPresent() ? window.seconds() : 0;
      count += counted.orElse(0.0);
    }
    Optional<Duration> timeout = question.checkpoints();
    // A full log forces checkpoints before their time, which only the counter shows.
    boolean forced = count >= (timeout.isPresent() ? seconds / timeout.get().toSeconds() : 0) + 2;
    Optional<Cycle> ofServer =
        forced
            ? Optional.of(
                new Cycle(Math.max(1, Math.rint(seconds / count)), Cycle.Source.CHECKPOINT_COUNTER))
            : timeout.map(
                length -> new Cycle((double) length.toSeconds(), Cycle.Source.CHECKPOINT_SETTING));
    return question
        .ramp()
        .cycle()
        .map(length -> new Cycle((double) length.toSeconds(), Cycle.Source.WORKLOAD))
        .or(() -> ofServer);
  }

  /** Whether sessions mostly wait for the storage, whose operations or bytes a second are flat. */
  static boolean isStorageCapped(List<Step> windows) {
    double waiting =
        windows.stream()
            .flatMap(window -> window.server().stream())
            .mapToDouble(
                server -> server.shareOf(Activity.DATA_READ, Activity.DATA_WRITE, Activity.LOG))
            .sum();
    return windows.size() >= Crossings.BATCHES / 2
        && waiting > windows.size() / 2.0
        && Stream.<Function<Step, Optional<Double>>>of(
                window -> window.overDisks(Telemetry.Disk::iops),
                window ->
                    window.overDisks(
                        disk -> disk.readBytesPerSecond() + disk.writeBytesPerSecond()),
                window ->
                    window.server().map(Telemetry.Server::dataReads).map(Telemetry.Flow::perSecond))
            .anyMatch(
                rate ->
                    isFlat(
                        windows.stream()
                            .mapToDouble(window -> rate.apply(window).orElse(0.0))
                            .toArray()));
  }

  private static boolean isFlat(double[] rates) {
    Map<Integer, Double> quartiles = Quantiles.quartiles().indexes(1, 3).compute(rates);
    double upper = requireNonNull(quartiles.get(3));
    return upper - requireNonNull(quartiles.get(1)) < FLAT * upper;
  }
}
