package dev.headroom.config.model;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to measure of the raw storage under a directory.
 *
 * @param directory as the host that probes it writes a path
 * @param sizeBytes of the test file, on each host
 * @param time for each pattern and depth, and for each round of preconditioning
 * @param precondition the longest that its rounds may go on; null for none
 */
public record ProbePlan(
    String directory,
    long sizeBytes,
    Duration time,
    List<IoPattern> patterns,
    @Nullable Duration precondition) {
  /** So many rounds must agree before the storage counts as settled. */
  public static final int SETTLING_ROUNDS = 5;
}
