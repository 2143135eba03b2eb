package dev.headroom.config.model;

/**
 * An SSD cache in front of disks.
 *
 * @param hits how often a block is read before it is promoted
 * @param diskIops the random reads a second of one disk
 */
public record SsdCache(long sizeBytes, int hits, int diskIops, int blockBytes, int disks) {
  /** An estimate: the cache can fill no faster than its disks can read. */
  public double hoursToWarm() {
    return (double) sizeBytes * hits / ((double) diskIops * blockBytes * disks) / 3600;
  }
}
