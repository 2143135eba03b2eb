package dev.headroom.config.model;

/**
 * One way of using storage, at one queue depth. Those of one name differ only in their depth.
 *
 * @param depth the requests that each job keeps in flight
 * @param sync whether each write must be on stable storage before it counts
 */
public record IoPattern(
    String name,
    int blockBytes,
    int readPercent,
    int depth,
    int jobs,
    boolean random,
    boolean sync) {
  /** The requests in flight over all jobs. */
  public int queue() {
    return depth * jobs;
  }
}
