package dev.headroom.report;

import dev.headroom.result.Figures;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import dev.headroom.result.Telemetry;
import java.util.Comparator;
import java.util.Optional;

/** Tells when the data was served from memory, so that the storage's reads were hardly tested. */
final class CacheFit {
  private static final String REMEDY =
      ", so the storage is hardly tested; load more data, or give the server less memory";

  /** A transaction touches dozens of pages, so this is a hit rate of well over 99%. */
  private static final double FEW_READS_A_TRANSACTION = 0.1;

  /** The fastest drives take longer; a copy from the system's cache takes less. */
  private static final double MEMORY_READ_MS = 0.02;

  private static final double FEW_REACH_A_DISK = 0.1;

  private CacheFit() {}

  static Optional<String> warning(Contender contender) {
    return contender
        .backend()
        .setup()
        .map(Run.Setup::sizes)
        .filter(Run.Sizes::fitsInCache)
        .map(
            sizes ->
                "the data ("
                    + Figures.bytes((double) sizes.dataBytes())
                    + ") fits in the server's memory ("
                    + Figures.bytes((double) sizes.cacheBytes())
                    + ")")
        .or(
            () ->
                contender.steps().stream()
                    .max(Comparator.comparingDouble(Step::tps))
                    .flatMap(CacheFit::seenIn))
        .map(finding -> finding + REMEDY);
  }

  private static Optional<String> seenIn(Step step) {
    Telemetry.Flow reads = step.server().map(Telemetry.Server::dataReads).orElse(null);
    if (reads == null || reads.perSecond() == null || reads.bytesPerSecond() == null) {
      return Optional.empty();
    }
    if (reads.perSecond() < FEW_READS_A_TRANSACTION * step.tps()) {
      return Optional.of(
          "the data in use fits in the server's memory, to judge by how little it read");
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
    return cached
        ? Optional.of(
            "the data in use fits in the memory of the server's host, whose file cache served its reads")
        : Optional.empty();
  }
}
