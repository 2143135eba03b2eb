package dev.headroom.stats;

import java.time.Duration;
import java.util.List;

/**
 * One closed second of a run: nothing more will be filed under it.
 *
 * @param second counted from the start of the load
 * @param longestWait the age, at the end of this second, of the oldest unanswered transaction
 * @param agents what each agent added to the totals; empty for one process's own second
 */
public record SecondStats(
    long second, Totals totals, Duration longestWait, List<Contribution> agents) {
  public SecondStats(long second, Totals totals, Duration longestWait) {
    this(second, totals, longestWait, List.of());
  }

  /** Whether an agent was lost, so that some of this second's transactions are on no record. */
  public boolean incomplete() {
    return agents.stream().anyMatch(agent -> agent.lost() != null);
  }
}
