package dev.headroom.engine;

import dev.headroom.workload.Rng;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An agent's part of the load. There is one seat for each connection of the whole pool, and users
 * are dealt round the seats by their number, so that each agent has users in proportion to its
 * connections.
 */
public record Seats(int first, int count, int total) {
  public static Seats all(int connections) {
    return new Seats(0, connections, connections);
  }

  /** As evenly as they go. There must be a connection for each agent. */
  public static List<Seats> deal(int connections, int agents) {
    return IntStream.range(0, agents)
        .mapToObj(
            agent -> {
              int first = agent * connections / agents;
              return new Seats(first, (agent + 1) * connections / agents - first, connections);
            })
        .toList();
  }

  /** How many of so many users sit here. */
  public int usersOf(int users) {
    return users / total * count
        + (int) IntStream.range(users / total * total, users).filter(this::holds).count();
  }

  /**
   * Each round starts at a random seat. Otherwise a warehouse's users could all sit at one
   * connection, and never meet in a lock as they do in one pool.
   */
  boolean holds(int user) {
    int seat = (user + Rng.of(0, "round", user / total).between(0, total - 1)) % total;
    return seat >= first && seat < first + count;
  }
}
