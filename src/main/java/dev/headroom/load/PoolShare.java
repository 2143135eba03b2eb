package dev.headroom.load;

import dev.headroom.loadmodel.Load;
import dev.headroom.random.Rng;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An agent's part of the load. The whole pool's connections are numbered, and users are spread over
 * them by their own number, so that each agent has users in proportion to its connections.
 */
public record PoolShare(int first, int count, int total) {
  public static PoolShare all(int connections) {
    return new PoolShare(0, connections, connections);
  }

  /** As evenly as they go. There must be a connection for each agent. */
  public static List<PoolShare> split(int connections, int agents) {
    return IntStream.range(0, agents)
        .mapToObj(
            agent -> {
              int first = agent * connections / agents;
              return new PoolShare(first, (agent + 1) * connections / agents - first, connections);
            })
        .toList();
  }

  /** This agent's part of the whole load. */
  public Load of(Load all) {
    return all.model()
        .of(all.model().hasUsers() ? usersOf((int) all.value()) : all.value() * count / total);
  }

  int usersOf(int users) {
    return users / total * count
        + (int) IntStream.range(users / total * total, users).filter(this::holds).count();
  }

  /**
   * Each pass starts at a random slot. Otherwise a warehouse's users could all get one connection,
   * and never meet in a lock as they do in one pool.
   */
  boolean holds(int user) {
    int slot = (user + Rng.of(0, "round", user / total).between(0, total - 1)) % total;
    return slot >= first && slot < first + count;
  }
}
