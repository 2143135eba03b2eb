package dev.headroom.analysis.cost;

import dev.headroom.analysis.diagnosis.IoKind;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Telemetry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A backend's power, price and wear, beside a baseline's. What is not known is null. */
public record Costs(Assessment own, Assessment baseline) {
  private static final double HOURS_A_YEAR = 365 * 24;
  private static final double SECONDS_A_DAY = 24 * 3600;

  /** Drive writes per day at the cutoff; {@code withLog} is null if the log's are not known. */
  public record Wear(double load, double data, @Nullable Double withLog, @Nullable Fit fit) {}

  public enum Fit {
    WITHIN_RATING,
    ONLY_WITHOUT_LOG,
    OVER_RATING
  }

  /** The hold or step at the cutoff, if a meter was read in it. */
  public Optional<Measurement> metered() {
    return own.backend()
        .atCutoff()
        .filter(at -> at.telemetry() != null && at.telemetry().watts() != null);
  }

  /** A meter's reading is believed before the figure that the workload gave. */
  public @Nullable Double watts() {
    return metered().map(Measurement::telemetry).map(Telemetry::watts).orElse(own.given().watts());
  }

  /** A cutoff that is known only by its bounds gives the least load for each watt. */
  public @Nullable Double loadPerWatt() {
    return divide(own.cutoff().served().orElse(null), watts());
  }

  /** A cutoff that is known only by its bounds gives the highest price. */
  public @Nullable Double pricePerLoad() {
    return divide(own.given().price(), own.cutoff().served().orElse(null));
  }

  public @Nullable Double priceRatio() {
    boolean oneCurrency =
        own.result().about().currency().equals(baseline.result().about().currency());
    return oneCurrency && !isBaseline()
        ? divide(own.given().price(), baseline.given().price())
        : null;
  }

  public @Nullable Double wattsSaved() {
    Double before = new Costs(baseline, baseline).watts();
    Double now = watts();
    return before == null || now == null || isBaseline() ? null : before - now;
  }

  public @Nullable Double kwhSavedPerYear() {
    Double watts = wattsSaved();
    return watts == null ? null : watts * HOURS_A_YEAR / 1000;
  }

  /** In the baseline's currency, and at its price of a kWh. */
  public @Nullable Double moneySavedPerYear() {
    Double kwh = kwhSavedPerYear();
    return kwh == null ? null : kwh * baseline.result().about().kwhPrice();
  }

  public @Nullable Wear wear() {
    Measurement at = own.backend().atCutoff().orElse(null);
    Double data = at == null ? null : driveWrites(at, IoKind.DATA_WRITES);
    if (at == null || data == null) {
      return null;
    }
    Double log = driveWrites(at, IoKind.LOG_WRITES);
    Double rated = own.given().dwpd();
    if (log == null || rated == null) {
      return new Wear(at.load(), data, log == null ? null : data + log, null);
    }
    Fit fit =
        data + log <= rated
            ? Fit.WITHIN_RATING
            : data <= rated ? Fit.ONLY_WITHOUT_LOG : Fit.OVER_RATING;
    return new Wear(at.load(), data, data + log, fit);
  }

  private @Nullable Double driveWrites(Measurement at, IoKind kind) {
    Double bytes = kind.flow(at).map(Telemetry.Flow::bytesPerSecond).orElse(null);
    return divide(bytes == null ? null : bytes * SECONDS_A_DAY, own.given().capacityBytes());
  }

  private boolean isBaseline() {
    return own.position() == baseline.position();
  }

  static @Nullable Double divide(@Nullable Double dividend, @Nullable Number divisor) {
    return dividend == null || divisor == null ? null : dividend / divisor.doubleValue();
  }
}
