package dev.headroom.search;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.CutoffFinding;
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
  DECAY(CutoffFinding.Drifting.class),
  BUCKET,
  CONTENTION,
  TWO_STATES(CutoffFinding.Collapsed.class),
  VACUUM,
  PARETO,
  PARETO_P99,
  HOT_ROW;

  /** What a run must find where the server has no single cutoff; null where it has one. */
  final Class<? extends CutoffFinding> finding;

  QueueClass() {
    this(null);
  }

  QueueClass(Class<? extends CutoffFinding> finding) {
    this.finding = finding;
  }

  KnownQueue queue(int number, LoadModel by) {
    long seed = 31L * number + 1_000_003L * name().hashCode();
    return switch (this) {
      case EVEN -> KnownQueue.of(seed, Trouble.EVEN, Limit.MEAN, 100, 100_000, by);
      // A whole day of these is simulated to find the truth, which takes long with many users.
      case STALLS, WANDERING, VACUUM ->
          KnownQueue.of(seed, Trouble.valueOf(name()), Limit.MEAN, 100, 4_000, by);
      case PERIODIC, BURSTING, WARMING, BUCKET ->
          KnownQueue.of(seed, Trouble.valueOf(name()), Limit.MEAN, 100, 10_000, by);
      case P99 ->
          KnownQueue.of(
              seed,
              List.of(Trouble.EVEN, Trouble.PERIODIC, Trouble.WANDERING).get(number % 3),
              Limit.P99,
              100,
              4_000,
              by);
      case TIGHT_LIMIT -> KnownQueue.of(seed, Trouble.HICCUPS, Limit.TIGHT, 100, 10_000, by);
      // With fewer users, the decay of an hour is lost in the noise of their few transactions.
      case DECAY -> KnownQueue.of(seed, Trouble.DECAY, Limit.MEAN, 2_000, 20_000, by);
      case CONTENTION, TWO_STATES ->
          KnownQueue.of(seed, Trouble.valueOf(name()), Limit.MEAN, 2_100, 10_000, by)
              .withUsersAConnection(70);
      case PARETO ->
          KnownQueue.of(seed, Trouble.EVEN, Limit.MEAN, 300, 10_000, by)
              .with(KnownQueue.Shape.PARETO);
      case PARETO_P99 ->
          KnownQueue.of(seed, Trouble.EVEN, Limit.P99, 1_000, 10_000, by)
              .with(KnownQueue.Shape.PARETO);
      case HOT_ROW ->
          KnownQueue.of(seed, Trouble.HOT_ROW, Limit.MEAN, 1_000, 10_000, by)
              .withUsersAConnection(30);
    };
  }
}
