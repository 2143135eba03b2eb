package dev.headroom.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What fio measured of the raw storage under a directory.
 *
 * @param complete false while it goes on, or if it was cut short
 * @param sizeBytes of each host's test file
 * @param seconds for each measurement, and each round of preconditioning
 */
public record Probe(
    String directory,
    boolean complete,
    long sizeBytes,
    long seconds,
    List<Host> hosts,
    @Nullable Preconditioning preconditioning,
    List<Measurement> measurements) {

  /**
   * A machine that ran fio.
   *
   * @param capacityBytes of the file system
   * @param direct whether the I/O went past the page cache
   */
  public record Host(
      String name,
      String fio,
      String engine,
      String fileSystem,
      long capacityBytes,
      boolean direct) {}

  /** {@code writeIops} has one figure a round, over all hosts. */
  public record Preconditioning(boolean settled, long writtenBytes, List<Double> writeIops) {}

  /** {@code byHost} is in the order of the hosts. */
  public record Measurement(
      String pattern,
      int blockBytes,
      int readPercent,
      int depth,
      int jobs,
      boolean random,
      boolean sync,
      Rates total,
      List<Rates> byHost) {
    /** The requests that one host kept in flight. */
    public int queue() {
      return depth * jobs;
    }
  }

  /**
   * A side that the pattern does not use is null.
   *
   * @param cpuBound whether fio used a whole core for each job, and so may have been the limit
   */
  public record Rates(@Nullable Side read, @Nullable Side write, boolean cpuBound) {
    public double iops() {
      return sides().mapToDouble(Side::iops).sum();
    }

    /** Over reads and writes together. */
    public double meanMs() {
      return sides().mapToDouble(side -> side.iops() * side.meanMs()).sum() / iops();
    }

    private Stream<Side> sides() {
      return Stream.concat(Stream.ofNullable(read), Stream.ofNullable(write));
    }
  }

  public record Side(double iops, double bytesPerSecond, double meanMs, double p99Ms) {}

  public boolean direct() {
    return hosts.stream().allMatch(Host::direct);
  }
}
