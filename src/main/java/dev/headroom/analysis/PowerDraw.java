package dev.headroom.analysis;

import dev.headroom.config.model.Load;
import dev.headroom.result.Measurement;
import dev.headroom.result.Telemetry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a backend draws. {@code measuredAt} is the load; null if the workload gave the figure. */
public record PowerDraw(double watts, @Nullable Load measuredAt) {
  private static final double HOURS_A_YEAR = 365 * 24;

  /** A meter's reading at the cutoff is believed first. */
  public static Optional<PowerDraw> of(ComparedBackend compared) {
    Optional<Measurement> load = compared.atCutoff();
    return load.map(Measurement::telemetry)
        .map(Telemetry::watts)
        .map(watts -> new PowerDraw(watts, load.get().offered()))
        .or(
            () ->
                Optional.ofNullable(compared.given().watts()).map(all -> new PowerDraw(all, null)));
  }

  public static double kwhPerYear(double watts) {
    return watts * HOURS_A_YEAR / 1000;
  }
}
