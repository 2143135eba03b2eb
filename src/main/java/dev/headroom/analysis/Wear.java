package dev.headroom.analysis;

import dev.headroom.result.Measurement;
import dev.headroom.result.Telemetry;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The drive writes per day of a backend at its cutoff; null where the log's are not known. */
public record Wear(double load, double data, @Nullable Double withLog, @Nullable Double rated) {
  private static final double SECONDS_A_DAY = 24 * 3600;

  public enum Fit {
    WITHIN_RATING,
    ONLY_WITHOUT_LOG,
    OVER_RATING
  }

  public static Optional<Wear> of(ComparedBackend compared) {
    Double rated = compared.given().dwpd();
    Long capacity = compared.given().capacityBytes();
    Measurement step = compared.atCutoff().orElse(null);
    if (capacity == null || step == null) {
      return Optional.empty();
    }
    Function<Optional<Telemetry.Flow>, Optional<Double>> perDay =
        flow ->
            flow.map(Telemetry.Flow::bytesPerSecond).map(bytes -> bytes * SECONDS_A_DAY / capacity);
    Optional<Double> log = perDay.apply(step.server().map(Telemetry.Server::logWrites));
    return perDay
        .apply(step.server().map(Telemetry.Server::dataWrites))
        .map(data -> new Wear(step.load(), data, log.map(more -> data + more).orElse(null), rated));
  }

  public Optional<Fit> fit() {
    return rated == null || withLog == null
        ? Optional.empty()
        : Optional.of(
            withLog <= rated
                ? Fit.WITHIN_RATING
                : data <= rated ? Fit.ONLY_WITHOUT_LOG : Fit.OVER_RATING);
  }
}
