package dev.headroom.result;

import dev.headroom.result.BackendFinding.DataInMemory;
import dev.headroom.result.BackendFinding.DataInMemory.Sign;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Tells when the data was served from memory, so that the storage's reads were hardly tested. */
final class CacheFit {
  /** A transaction touches dozens of pages, so this is a hit rate of well over 99%. */
  private static final double FEW_READS_A_TRANSACTION = 0.1;

  /** The fastest drives take longer; a copy from the system's cache takes less. */
  private static final double MEMORY_READ_MS = 0.02;

  private static final double FEW_REACH_A_DISK = 0.1;

  private CacheFit() {}

  static Optional<DataInMemory> of(BackendResult backend) {
    Optional<Run.Sizes> sizes = backend.setup().map(Run.Setup::sizes);
    List<? extends Measurement> loads =
        backend.holds().isEmpty() ? backend.steps() : backend.holds();
    return sizes
        .filter(Run.Sizes::fitsInCache)
        .map(known -> Sign.SIZES)
        .or(
            () ->
                loads.stream()
                    .max(Comparator.comparingDouble(Measurement::tps))
                    .flatMap(CacheFit::seenIn))
        .map(
            sign ->
                new DataInMemory(
                    sign,
                    sizes.map(Run.Sizes::dataBytes).orElse(null),
                    sizes.map(Run.Sizes::cacheBytes).orElse(null)));
  }

  private static Optional<Sign> seenIn(Measurement step) {
    Telemetry.Flow reads = step.server().map(Telemetry.Server::dataReads).orElse(null);
    if (reads == null || reads.perSecond() == null || reads.bytesPerSecond() == null) {
      return Optional.empty();
    }
    if (reads.perSecond() < FEW_READS_A_TRANSACTION * step.tps()) {
      return Optional.of(Sign.FEW_READS);
    }
    double asked = reads.bytesPerSecond();
    boolean disksIdle =
        step.host()
            .map(Telemetry.Host::disks)
            .filter(
                disks ->
                    !disks.isEmpty()
                        && disks.stream().mapToDouble(Telemetry.Disk::readBytesPerSecond).sum()
                            < FEW_REACH_A_DISK * asked)
            .isPresent();
    // Storage on a network shows on no disk of the host, so the server's own timing is believed
    // first.
    boolean cached =
        reads.meanMs() != null
            ? reads.meanMs() < MEMORY_READ_MS
            : disksIdle
                && step.server()
                    .map(
                        server ->
                            server.busyShares().getOrDefault(Telemetry.Activity.DATA_READ, 0.0)
                                < FEW_REACH_A_DISK)
                    .orElse(true);
    return cached ? Optional.of(Sign.FILE_CACHE) : Optional.empty();
  }
}
