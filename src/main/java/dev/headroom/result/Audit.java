package dev.headroom.result;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step's check on itself.
 *
 * @param lagMs how late the generator was with transactions for which a connection was free
 * @param generatorCpu its share of the cores that it may use
 * @param frozenMs the time in which it could not run, for garbage collection or any other cause
 * @param impliedUsers the users that the law of a closed system gives for what was measured
 * @param connectionWaitShare the share of response time that was spent waiting for a connection
 * @param slowdown the database's time, as a multiple of that in the lightest sound step before
 * @param warnings what the reader should know before trusting the step
 * @param agents null where the users ran in the console. With agents, the CPU and the pauses above
 *     are those of the one that fared worst
 */
public record Audit(
    @Nullable Times lagMs,
    double generatorCpu,
    double gcPauseMs,
    double frozenMs,
    @Nullable Double impliedUsers,
    @Nullable Double connectionWaitShare,
    @Nullable Double slowdown,
    List<Rate> rates,
    List<String> warnings,
    @Nullable List<Agent> agents) {

  /** {@code lost} tells how, for one that was lost before the window's end. */
  public record Agent(
      String name,
      int users,
      int connections,
      double tps,
      @Nullable Times lagMs,
      double cpu,
      @Nullable String lost) {
    /** With fewer connections, its users often wait while those of other agents stand idle. */
    public static final int ENOUGH_CONNECTIONS = 4;

    public static final String FEW_CONNECTIONS =
        "agents with under "
            + ENOUGH_CONNECTIONS
            + " connections each make many small queues of the pool, which can lower the cutoff by a tenth; raise `connections`";
  }

  /**
   * The share of the limit, or of the connections' time, that a generator's own lateness may take
   * up.
   */
  public static final double MAX_LAG_SHARE = 0.1;

  /** The share of its cores beyond which a generator may be the limit. */
  public static final double SATURATED_CPU = 0.9;

  private static final double POOL_FULL_SHARE = 0.5;

  /** A server with work queued inside it answers far slower than this, against a light load. */
  private static final double UNHURRIED = 1.5;

  /** Whether users queued for a connection while the server answered as fast as ever. */
  public static boolean poolHeldBack(
      @Nullable Double connectionWaitShare, @Nullable Double slowdown) {
    return connectionWaitShare != null
        && connectionWaitShare > POOL_FULL_SHARE
        && slowdown != null
        && slowdown < UNHURRIED;
  }

  public List<Agent> agentsOrNone() {
    return requireNonNullElse(agents, List.of());
  }

  boolean poolHeldBack() {
    return poolHeldBack(connectionWaitShare, slowdown);
  }

  /** A share that the workload prescribes, and how it came out. */
  public record Rate(String name, double expected, long hits, long chances, boolean plausible) {}
}
