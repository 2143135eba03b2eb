package dev.headroom.result;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Load;
import dev.headroom.result.Telemetry.Activity;
import dev.headroom.stats.Share;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step's check on itself.
 *
 * @param lagMs how late the generator was with transactions for which a connection was free
 * @param generatorCpu its share of the cores that it may use
 * @param frozenMs the time in which it could not run, for garbage collection or any other cause
 * @param impliedUsers the users that the law of a closed system gives for what was measured
 * @param arrivalRate in its place in a run by rate: the transactions that came in a second
 * @param longestWaitMs the age of the oldest unanswered transaction at the end; null in results of
 *     release 1.0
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
    @Nullable Double arrivalRate,
    @Nullable Double longestWaitMs,
    @Nullable Double connectionWaitShare,
    @Nullable Double slowdown,
    List<Rate> rates,
    List<String> warnings,
    @Nullable List<Agent> agents) {

  /** {@code lost} tells how, for one that was lost before the window's end. */
  public record Agent(
      String name,
      @Nullable Integer users,
      @Nullable Double rate,
      int connections,
      double tps,
      @Nullable Times lagMs,
      double cpu,
      @Nullable String lost) {
    /** With fewer connections, its users often wait while those of other agents stand idle. */
    public static final int ENOUGH_CONNECTIONS = 4;

    public Load offered() {
      return new Load(users, rate);
    }
  }

  /** The share of the limit, or of the connections' time, that generator lag may take up. */
  public static final double MAX_LAG_SHARE = 0.1;

  /** The share of its cores beyond which a generator may be the limit. */
  public static final double SATURATED_CPU = 0.9;

  private static final double POOL_FULL_SHARE = 0.5;

  /** A server with work queued inside it answers far slower than this, against a light load. */
  private static final double UNHURRIED = 1.5;

  /** Load does not make a server so much faster, but warming up does. */
  private static final double COLD = 0.5;

  private static final double MAJORITY = 0.5;

  /** Allows for the queue's length differing between the two ends of a window. */
  private static final double LAW_TOLERANCE = 0.02;

  private static final double STANDARD_ERRORS = 4;

  /** The same, with these as its warnings. */
  public Audit warning(List<StepFinding> findings) {
    return new Audit(
        lagMs,
        generatorCpu,
        gcPauseMs,
        frozenMs,
        impliedUsers,
        arrivalRate,
        longestWaitMs,
        connectionWaitShare,
        slowdown,
        rates,
        findings.stream().map(Finding::message).toList(),
        agents);
  }

  public List<StepFinding> findings(
      double load, long started, boolean failures, @Nullable Telemetry telemetry) {
    List<StepFinding> findings = new ArrayList<>();
    for (Rate rate : rates) {
      if (!rate.plausible) {
        findings.add(
            new StepFinding.ImplausibleRate(rate.name, rate.expected, rate.hits, rate.chances));
      }
    }
    if (impliedUsers != null) {
      // Failures took a time that is not recorded, so with them the law can only bound the users.
      double error = failures ? impliedUsers / load - 1 : Math.abs(impliedUsers / load - 1);
      if (error > LAW_TOLERANCE + STANDARD_ERRORS / Math.sqrt((double) started)) {
        findings.add(new StepFinding.QueueChanging(impliedUsers));
      }
    }
    if (arrivalRate != null
        && Math.abs(arrivalRate / load - 1)
            > LAW_TOLERANCE + STANDARD_ERRORS / Math.sqrt((double) started)) {
      findings.add(new StepFinding.RateMissed(arrivalRate));
    }
    if (poolHeldBack(telemetry)) {
      findings.add(new StepFinding.PoolHeldBack());
    }
    return findings;
  }

  public List<Agent> agentsOrNone() {
    return requireNonNullElse(agents, List.of());
  }

  /** Whether users queued for a connection while the server answered as fast as ever. */
  public boolean queuedForThePool() {
    return connectionWaitShare != null
        && connectionWaitShare > POOL_FULL_SHARE
        && slowdown != null
        && slowdown < UNHURRIED;
  }

  /**
   * The same, unless that comparison misleads. A light step on a cold server is slow too, and more
   * connections would only lengthen a queue for locks or for data.
   */
  public boolean poolHeldBack(@Nullable Telemetry telemetry) {
    Telemetry.Server server = telemetry == null ? null : telemetry.server();
    return queuedForThePool()
        && requireNonNull(slowdown) > COLD
        && (server == null
            || server.shareOf(Activity.LOCK, Activity.DATA_READ, Activity.DATA_WRITE) < MAJORITY);
  }

  /** A share that the workload prescribes, and how it came out. */
  public record Rate(String name, double expected, long hits, long chances, boolean plausible) {
    public static Rate of(String name, double expected, Share seen) {
      return new Rate(name, expected, seen.hits(), seen.chances(), !seen.contradicts(expected));
    }
  }
}
