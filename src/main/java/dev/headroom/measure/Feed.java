package dev.headroom.measure;

import dev.headroom.engine.Agent;
import dev.headroom.result.Phase;
import dev.headroom.result.Telemetry;
import dev.headroom.stats.Interval;
import dev.headroom.stats.Totals;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An agent's seconds, gathered into windows and shown to an observer on the way. */
public final class Feed {
  private final Agent agent;
  private final int typeCount;
  private final long clockOffset;
  private final StepObserver observer;
  private int users;
  private long secondsSeen;
  private boolean broken;

  /** {@code clockOffset} is the second of the whole run at which the agent's own count starts. */
  public Feed(Agent agent, int typeCount, long clockOffset, StepObserver observer) {
    this.agent = agent;
    this.typeCount = typeCount;
    this.clockOffset = clockOffset;
    this.observer = observer;
  }

  /** Holds a load for a time, and measures nothing. */
  public void soak(int newUsers, Duration time) {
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
    agent.stop().forEach(interval -> take(interval, rest, Phase.CHANGE, Duration.ZERO));
  }

  @Nullable Telemetry telemetry(Window window) {
    return observer.telemetry(window.firstSecond(), window.seconds());
  }

  long secondsSeen() {
    return secondsSeen;
  }

  /** Returns when everything that was due under the old load has ended. */
  void change(int newUsers, Duration after) {
    if (0 < newUsers && newUsers < users) {
      // A backlog left by more users would be blamed on fewer.
      change(0, after);
    }
    long first = agent.setUsers(newUsers);
    users = newUsers;
    fill(unsliced(), Phase.CHANGE, first - secondsSeen, after);
  }

  /** Adds seconds to the window until it has so many. */
  void fill(Window window, Phase phase, long seconds, Duration after) {
    while (window.seconds() < (broken ? Math.min(1, seconds) : seconds)) {
      agent
          .poll()
          .ifPresentOrElse(
              interval ->
                  take(interval, window, phase, after.plusSeconds(seconds - window.seconds() - 1)),
              observer::waiting);
    }
  }

  private void take(Interval interval, Window window, Phase phase, Duration left) {
    secondsSeen++;
    Interval placed =
        new Interval(
            clockOffset + interval.second(),
            interval.totals(),
            interval.longestWait(),
            interval.agents());
    broken |= interval.incomplete();
    window.add(placed);
    observer.closed(placed, new StepObserver.Position(users, phase, window, left));
  }

  private Window unsliced() {
    return new Window(typeCount, Integer.MAX_VALUE, Totals::all);
  }
}
