package dev.headroom.analysis;

import dev.headroom.result.Measurement;
import dev.headroom.result.Probe;
import dev.headroom.result.Telemetry;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of I/O that storage is sized by. */
public enum IoKind {
  DATA_READS,
  DATA_WRITES,
  LOG_WRITES;

  /** Larger blocks measure bandwidth, and say little about a database's pages. */
  private static final int LARGEST_PAGE = 16 * 1024;

  public Optional<Double> used(Measurement step) {
    return step.server()
        .map(
            server ->
                switch (this) {
                  case DATA_READS -> server.dataReads();
                  case DATA_WRITES -> server.dataWrites();
                  case LOG_WRITES -> server.logWrites();
                })
        .map(Telemetry.Flow::perSecond);
  }

  /** Empty unless all kinds are known. */
  public static Optional<Double> allUsed(Measurement step) {
    return Stream.of(values())
        .map(kind -> kind.used(step))
        .reduce(
            Optional.of(0.0), (sum, next) -> sum.flatMap(one -> next.map(other -> one + other)));
  }

  /** The best of the patterns that are like this kind of I/O. */
  public Optional<Double> reached(Probe probe) {
    return probe.measurements().stream()
        .filter(each -> each.blockBytes() <= LARGEST_PAGE)
        .filter(each -> this == LOG_WRITES ? each.sync() && !each.random() : each.random())
        .map(Probe.Measurement::total)
        .flatMap(total -> Stream.ofNullable(this == DATA_READS ? total.read() : total.write()))
        .map(Probe.Side::iops)
        .max(Double::compare);
  }

  public Optional<Double> onDisks(Measurement step) {
    return this == LOG_WRITES
        ? Optional.empty()
        : step.overDisks(
            this == DATA_READS ? Telemetry.Disk::readsPerSecond : Telemetry.Disk::writesPerSecond);
  }
}
