package dev.headroom.analysis.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.result.step.Audit;
import dev.headroom.result.step.Measurement;
import dev.headroom.result.step.Telemetry.Activity;

/** Tells a pool that is too small from a server that is full. */
public final class PoolWait {
  private static final double MAJORITY = 0.5;

  /** A server with work queued inside it answers far slower than this, against a light load. */
  private static final double UNHURRIED = 1.5;

  /** Load does not make a server so much faster, but warming up does. */
  private static final double COLD = 0.5;

  private PoolWait() {}

  /** Whether users queued for a connection while the server answered as fast as ever. */
  static boolean isSuspect(Audit audit) {
    return requireNonNullElse(audit.connectionWaitShare(), 0.0) > MAJORITY
        && requireNonNullElse(audit.slowdown(), UNHURRIED) < UNHURRIED;
  }

  /**
   * A light step on a cold server is slow too, and more connections would only lengthen a queue for
   * locks or for data.
   */
  public static boolean heldUsersBack(Measurement at) {
    return isSuspect(at.audit())
        && requireNonNullElse(at.audit().slowdown(), 0.0) > COLD
        && at.server().stream()
            .allMatch(
                server ->
                    server.shareOf(Activity.LOCK, Activity.DATA_READ, Activity.DATA_WRITE)
                        < MAJORITY);
  }
}
