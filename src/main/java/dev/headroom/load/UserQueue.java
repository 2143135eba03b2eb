package dev.headroom.load;

import dev.headroom.random.Rng;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Submission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The users, queued by the time at which each will next submit. Not thread-safe. */
final class UserQueue implements Demand {
  private static final Reply NO_CONNECTION =
      Reply.of(Outcome.TIMED_OUT, Failure.ofLoad("timed out waiting for a connection"));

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

  /** A user who must leave while waiting for a reply gets it first. */
  @Override
  public void setLoad(double load, long now) {
    int users = (int) load;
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

  @Override
  public long nextDue() {
    return queue.isEmpty() ? NEVER : queue.element().dueNanos;
  }

  @Override
  public User take() {
    return queue.remove();
  }

  @Override
  public Submission submission(User user) {
    return new Submission(user.type, user.number, size, user.random, false);
  }

  @Override
  public Reply dismissal() {
    return NO_CONNECTION;
  }

  /** Lets a user who has had a reply think, choose again and key the next transaction in. */
  @Override
  public void release(User user, long now) {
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
