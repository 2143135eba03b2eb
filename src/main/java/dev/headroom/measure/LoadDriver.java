package dev.headroom.measure;

import dev.headroom.load.Agent;
import dev.headroom.result.Phase;
import dev.headroom.result.Telemetry;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An agent's seconds, gathered into windows and shown to an observer on the way. */
public final class LoadDriver {
  private static final Duration BACKLOG = Duration.ofSeconds(1);

  record Second(int users, Totals totals) {}

  private final Agent agent;
  private final int typeCount;
  private final long clockOffset;
  private final StepObserver observer;
  private int users;
  private int earlierUsers;

  /** The first of the agent's seconds that is wholly under {@link #users}. */
  private long changedAt;

  private Duration longestWait = Duration.ZERO;
  private long secondsSeen;
  private boolean broken;

  /** {@code clockOffset} is the second of the whole run at which the agent's own count starts. */
  public LoadDriver(Agent agent, int typeCount, long clockOffset, StepObserver observer) {
    this.agent = agent;
    this.typeCount = typeCount;
    this.clockOffset = clockOffset;
    this.observer = observer;
  }

  /** Holds a load for a time, and measures nothing. */
  public void warmUp(int newUsers, Duration time) {
    change(newUsers, time);
    fill(unsliced(), Phase.WARMUP, time.toSeconds(), Duration.ZERO);
  }

  /** Whether an agent has been lost. From then on a window ends as soon as it has a second. */
  public boolean broken() {
    return broken;
  }

  /** Ends the load, and hands the last seconds to the observer. */
  public void stop() {
    Window rest = unsliced();
    agent.stop().forEach(stats -> take(stats, rest, Phase.CHANGE, Duration.ZERO));
  }

  @Nullable Telemetry telemetry(Window window) {
    return observer.telemetry(window.firstSecond(), window.seconds());
  }

  long secondsSeen() {
    return secondsSeen;
  }

  /** Returns when everything that was due under the old load has ended. */
  void change(int newUsers, Duration after) {
    // A backlog left by more users would be blamed on fewer. The server works through it meanwhile,
    // whereas a pause without one would let it recover.
    if (0 < newUsers && newUsers < users && longestWait.compareTo(BACKLOG) > 0) {
      change(0, after);
    }
    adjust(newUsers);
    fill(unsliced(), Phase.CHANGE, changedAt - secondsSeen, after);
  }

  /** Changes the load without waiting, so the next few seconds still had the old one. */
  void adjust(int newUsers) {
    earlierUsers = users;
    changedAt = agent.setUsers(newUsers);
    users = newUsers;
  }

  /** Adds one second to the window, and tells what it held. */
  Second next(Window window, Phase phase, Duration left) {
    Optional<SecondStats> stats = agent.poll();
    for (; stats.isEmpty(); stats = agent.poll()) {
      observer.waiting();
    }
    // The load changes within the second before, and mostly near its start.
    int load = secondsSeen < changedAt - 1 ? earlierUsers : users;
    take(stats.get(), window, phase, left);
    return new Second(load, stats.get().totals());
  }

  /** Adds seconds to the window until it has so many. */
  void fill(Window window, Phase phase, long seconds, Duration after) {
    while (wants(window, seconds)) {
      next(window, phase, after.plusSeconds(seconds - window.seconds() - 1));
    }
  }

  /** Whether a window that is to have so many seconds needs another. */
  boolean wants(Window window, long seconds) {
    return window.seconds() < (broken ? Math.min(1, seconds) : seconds);
  }

  private void take(SecondStats stats, Window window, Phase phase, Duration left) {
    secondsSeen++;
    SecondStats placed =
        new SecondStats(
            clockOffset + stats.second(), stats.totals(), stats.longestWait(), stats.agents());
    broken |= stats.incomplete();
    longestWait = stats.longestWait();
    window.add(placed);
    observer.closed(placed, new StepObserver.Position(users, phase, window, left));
  }

  private Window unsliced() {
    return new Window(typeCount, Integer.MAX_VALUE, Totals::all);
  }
}
