package dev.headroom.result;

import dev.headroom.plan.Backend;
import org.jspecify.annotations.Nullable;

/**
 * What the workload file says of a backend. None of it was measured.
 *
 * @param dwpd the drive writes a day that the storage is rated for
 * @param expectUsers the cutoff that it must reach to pass its gate
 */
public record Given(
    @Nullable String description,
    @Nullable Double watts,
    @Nullable Double price,
    @Nullable Long capacityBytes,
    @Nullable Double dwpd,
    @Nullable Integer expectUsers) {
  public static Given of(Backend.Facts facts) {
    return new Given(
        facts.description(),
        facts.watts(),
        facts.price(),
        facts.capacityBytes(),
        facts.dwpd(),
        facts.expectUsers());
  }
}
