package dev.headroom.analysis;

import dev.headroom.analysis.BackendFinding.DataInMemory;
import dev.headroom.analysis.BackendFinding.DataInMemory.Sign;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Measurement;
import dev.headroom.result.Run;
import dev.headroom.result.Telemetry;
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
    Optional<Sign> sign =
        sizes.filter(Run.Sizes::fitsInCache).isPresent()
            ? Optional.of(Sign.SIZES)
            : loads.stream()
                .max(Comparator.comparingDouble(Measurement::tps))
                .flatMap(CacheFit::seenIn);
    Long data = sizes.map(Run.Sizes::dataBytes).orElse(null);
    Long cache = sizes.map(Run.Sizes::cacheBytes).orElse(null);
    return sign.map(seen -> new DataInMemory(seen, data, cache));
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
        step.overDisks(Telemetry.Disk::readBytesPerSecond)
            .filter(read -> read < FEW_REACH_A_DISK * asked)
            .isPresent();
    // Network storage shows on no disk of the host, so the server's own timing comes first.
    double waiting =
        step.server().orElseThrow().busyShares().getOrDefault(Telemetry.Activity.DATA_READ, 0.0);
    boolean cached =
        reads.meanMs() != null
            ? reads.meanMs() < MEMORY_READ_MS
            : disksIdle && waiting < FEW_REACH_A_DISK;
    return cached ? Optional.of(Sign.FILE_CACHE) : Optional.empty();
  }
}
