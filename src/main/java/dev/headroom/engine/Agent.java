package dev.headroom.engine;

import dev.headroom.stats.Interval;
import java.util.List;
import java.util.Optional;

/** Carries users against one backend and reports on every second. One thread drives it. */
public interface Agent {
  /**
   * Changes the users of the whole fleet, and tells the first second that is wholly under the new
   * one.
   */
  long setUsers(int users);

  /**
   * The next second, in order and without gaps, or empty if it has not closed after a short wait. A
   * second closes when all that was due in it has ended, or has been counted as unfinished.
   */
  Optional<Interval> poll();

  /** Ends the load for good, and gives the seconds that {@link #poll} has not. */
  List<Interval> stop();
}
