package dev.headroom.search;

import static java.util.stream.Collectors.joining;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.order.SimulatedStudy;
import dev.headroom.search.KnownQueue.Limit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Backends on simulated queues, of which the last may be faster by some factor. */
enum Rivals {
  EVEN,
  PERIODIC,
  STALLS,
  WANDERING,
  /** Whoever runs first has the burst credits. */
  BURSTING,
  /** Whoever runs first has the cold cache. */
  WARMING,
  P99,
  TIGHT_LIMIT,
  /** The data ages. */
  DECAY,
  /** The speed doubles after 10 to 90 minutes of work, as when a table of jobs is empty. */
  EMPTIED,
  /** Each has a database of its own, with a bucket of its own size that refills while it waits. */
  OWN_CREDITS,
  /** Each has a database of its own. Every second one is slower for a minute after each pause. */
  OWN_CACHE,
  /** Each has a database of its own, which wanders in its own way. */
  OWN_WANDERING,
  /** The data ages, and commands switch between the backends, so they cannot take turns. */
  SWITCHED;

  boolean shareADatabase() {
    return !name().startsWith("OWN_");
  }

  SimulatedStudy study(int number, int backends, double lastFaster, String... overrides) {
    KnownQueue queue = queue(number);
    double[] speeds = new double[backends];
    Arrays.fill(speeds, 1);
    speeds[backends - 1] = lastFaster;
    return study(queue, speeds, overrides);
  }

  SimulatedStudy study(KnownQueue queue, double[] speeds, String... overrides) {
    SplittableRandom random = new SplittableRandom(~queue.seed() + Arrays.hashCode(speeds));
    Trouble.Server shared = server(queue, 0, random);
    List<Trouble.Server> servers =
        IntStream.range(0, speeds.length)
            .mapToObj(position -> shareADatabase() ? shared : server(queue, position, random))
            .toList();
    String backends =
        IntStream.range(0, speeds.length)
            .mapToObj(
                position ->
                    "{name: b%s, url: 'jdbc:postgresql://127.0.0.1/d%s', connections: %s%s}"
                        .formatted(
                            position,
                            shareADatabase() ? 0 : position,
                            queue.servers(),
                            this == SWITCHED ? ", before: switch" : ""))
            .collect(joining(", "));
    Plan plan =
        Plans.read(
            "tpcc: {warehouses: 100}\nseed: %s\ncutoff: {metric: %s, limit: %sms}\nbackends: [%s]"
                .formatted(
                    random.nextLong(),
                    queue.limit().metric,
                    Math.round(queue.limit().seconds * 1000),
                    backends),
            Map.of(),
            overrides);
    double service = queue.saturatingService();
    return new SimulatedStudy(
        plan,
        position ->
            (second, submission) -> {
              double work = service / speeds[position] * queue.shape().draw(random);
              return Served.after(servers.get(position).finish(second, work) - second);
            });
  }

  KnownQueue queue(int number) {
    Trouble trouble =
        switch (this) {
          case P99 -> List.of(Trouble.EVEN, Trouble.PERIODIC, Trouble.WANDERING).get(number % 3);
          case TIGHT_LIMIT -> Trouble.HICCUPS;
          case EMPTIED, OWN_CACHE -> Trouble.EVEN;
          case OWN_CREDITS -> Trouble.BUCKET;
          case OWN_WANDERING -> Trouble.WANDERING;
          case SWITCHED -> Trouble.DECAY;
          default -> Trouble.valueOf(name());
        };
    Limit limit = this == P99 ? Limit.P99 : this == TIGHT_LIMIT ? Limit.TIGHT : Limit.MEAN;
    long seed = 31L * number + 1_000_003L * name().hashCode();
    return KnownQueue.of(
        seed, trouble, limit, 100, Math.max(4_000, limit.usersAServer + 1), ClosedLoop.USERS);
  }

  private Trouble.Server server(KnownQueue queue, int position, SplittableRandom random) {
    double origin = random.nextDouble(Trouble.DAY);
    if (this == EMPTIED) {
      double[] left = {random.nextDouble(600, 5400) * queue.servers()};
      return (start, work) -> start + ((left[0] -= work) > 0 ? work : work / 2);
    }
    if (this == OWN_CACHE && position % 2 == 1) {
      double[] lastAndWoken = {0, 0};
      return (start, work) -> {
        lastAndWoken[1] = start - lastAndWoken[0] > 10 ? start : lastAndWoken[1];
        lastAndWoken[0] = start;
        return start + (start - lastAndWoken[1] < 60 ? 1.3 : 1) * work;
      };
    }
    long seed = queue.seed() + (this == OWN_CREDITS ? position : 0);
    return queue.trouble().model(seed, origin, queue.servers()).fromCold();
  }
}
