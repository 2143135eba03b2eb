package dev.headroom.analysis.diagnosis;

import dev.headroom.result.Probe;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Telemetry;
import dev.headroom.text.Figures;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of I/O that storage is sized by. */
public enum IoKind {
  DATA_READS,
  DATA_WRITES,
  LOG_WRITES;

  /** Larger blocks measure bandwidth, and say little about a database's pages. */
  private static final int LARGEST_PAGE = 16 * 1024;

  /** Such as "data reads". */
  public String title() {
    return Figures.word(this).replace('-', ' ');
  }

  public Optional<Telemetry.Flow> flow(Measurement load) {
    return load.server()
        .map(
            switch (this) {
              case DATA_READS -> Telemetry.Server::dataReads;
              case DATA_WRITES -> Telemetry.Server::dataWrites;
              case LOG_WRITES -> Telemetry.Server::logWrites;
            });
  }

  /** The operations per second, as the server counted them. */
  public Optional<Double> used(Measurement load) {
    return flow(load).map(Telemetry.Flow::perSecond);
  }

  /** The best of the probe's patterns that are like this kind of I/O. */
  public Optional<Double> reached(Probe probe) {
    return probe.measurements().stream()
        .filter(each -> each.blockBytes() <= LARGEST_PAGE)
        .filter(each -> this == LOG_WRITES ? each.sync() && !each.random() : each.random())
        .map(Probe.Measurement::total)
        .flatMap(total -> Stream.ofNullable(this == DATA_READS ? total.read() : total.write()))
        .map(Probe.Side::iops)
        .max(Double::compare);
  }

  public Optional<Double> onDisks(Measurement load) {
    return switch (this) {
      case DATA_READS -> load.overDisks(Telemetry.Disk::readsPerSecond);
      case DATA_WRITES -> load.overDisks(Telemetry.Disk::writesPerSecond);
      case LOG_WRITES -> Optional.empty();
    };
  }
}
