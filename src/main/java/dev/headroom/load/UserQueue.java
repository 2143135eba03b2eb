package dev.headroom.load;

import dev.headroom.workload.Mix;
import dev.headroom.workload.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The users, queued by the time at which each will next submit. Not thread-safe. */
final class UserQueue {
  static final long NEVER = Long.MAX_VALUE;

  private final Mix mix;
  private final long seed;
  private final PoolShare share;
  // Users who have left are kept, so that they do not repeat their inputs on return.
  private final List<User> everyone = new ArrayList<>();
  private final PriorityQueue<User> queue =
      new PriorityQueue<>(Comparator.comparingLong(user -> user.dueNanos));
  private int size;
  private int created;

  UserQueue(Mix mix, long seed, PoolShare share) {
    this.share = share;
    this.mix = mix;
    this.seed = seed;
  }

  /** Over all agents. */
  int size() {
    return size;
  }

  /** A user who must leave while waiting for a reply gets it first. */
  void resize(int users, long now) {
    size = users;
    for (; created < users; created++) {
      if (share.holds(created)) {
        everyone.add(new User(created, Rng.of(seed, "user", created)));
      }
    }
    for (User user : queue) {
      user.present = user.number < users || user.dueNanos <= now;
    }
    queue.removeIf(user -> !user.present);
    for (User user : everyone.subList(0, share.usersOf(users))) {
      if (!user.present) {
        Mix.Start start = mix.join(user.random);
        enqueue(user, start.type(), now + start.delayNanos());
      }
    }
  }

  long nextDue() {
    return queue.isEmpty() ? NEVER : queue.element().dueNanos;
  }

  User take() {
    return queue.remove();
  }

  /** Lets a user who has had a reply think, choose again and key the next transaction in. */
  void release(User user, long now) {
    user.present = false;
    if (user.number < size) {
      int next = mix.choose(user.random);
      enqueue(user, next, now + mix.pauseNanos(user.type, next, user.random));
    }
  }

  private void enqueue(User user, int type, long due) {
    user.type = type;
    user.dueNanos = due;
    user.present = true;
    queue.add(user);
  }
}
