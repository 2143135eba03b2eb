package dev.headroom.measure;

import dev.headroom.stats.Outcome;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/** Watches the queue of an open loop, to tell when more time could not change a verdict. */
final class Backlog {
  static final int SECONDS = 10;
  private static final double TIMES_THE_LIMIT = 3;

  /** The mean wait of each second's arrivals. */
  private final Deque<Double> waitsMs = new ArrayDeque<>();

  private boolean shedding;

  void add(Totals second) {
    Tally all = second.all();
    if (all.response().count() > 0) {
      waitsMs.add((all.waitMicros() + all.lagMicros()) / 1e3 / all.response().count());
      shedding = all.count(Outcome.UNFINISHED) > 0;
    }
    if (waitsMs.size() > SECONDS) {
      waitsMs.remove();
    }
  }

  void clear() {
    waitsMs.clear();
  }

  /** Whether it has been far too long for some time, and is not getting shorter. */
  boolean isHopeless(double limitMs) {
    return waitsMs.size() == SECONDS
        && Collections.min(waitsMs)
            > Math.max((double) LoadDriver.BACKLOG.toMillis(), TIMES_THE_LIMIT * limitMs)
        && (shedding || waitsMs.getLast() > waitsMs.getFirst());
  }
}
