package dev.headroom.search;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.search.KnownQueue.Limit;
import java.util.List;

/** The classes of queue that accuracy is measured on. */
enum QueueClass {
  EVEN,
  PERIODIC,
  STALLS,
  WANDERING,
  BURSTING,
  WARMING,
  /** Even, periodic and wandering queues in turn. */
  P99,
  /** A mean of 20 ms, which hiccups reach while the server is far from full. */
  TIGHT_LIMIT,
  /** The periodic queues, with a budget that is too short for most of them. */
  SHORT_BUDGET;

  KnownQueue queue(int number, LoadModel by) {
    long seed = 31L * number + 1_000_003L * name().hashCode();
    return switch (this) {
      case EVEN -> KnownQueue.of(seed, Trouble.EVEN, Limit.MEAN, 100_000, by);
      // A whole day of these is simulated to find the truth, which takes long with many users.
      case STALLS, WANDERING -> KnownQueue.of(seed, Trouble.valueOf(name()), Limit.MEAN, 4_000, by);
      case PERIODIC, BURSTING, WARMING ->
          KnownQueue.of(seed, Trouble.valueOf(name()), Limit.MEAN, 10_000, by);
      case P99 ->
          KnownQueue.of(
              seed,
              List.of(Trouble.EVEN, Trouble.PERIODIC, Trouble.WANDERING).get(number % 3),
              Limit.P99,
              4_000,
              by);
      case TIGHT_LIMIT -> KnownQueue.of(seed, Trouble.HICCUPS, Limit.TIGHT, 10_000, by);
      case SHORT_BUDGET -> PERIODIC.queue(number, by);
    };
  }

  String[] settings() {
    return this == SHORT_BUDGET
        ? new String[] {"ramp={warmup: 20s, measure: 20s, budget: 15m}"}
        : new String[0];
  }
}
