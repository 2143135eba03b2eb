package dev.headroom.load;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.workload.Mix;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Submission;

/** Says when each transaction is due, and whose it is. */
sealed interface Demand permits UserQueue, Arrivals {
  long NEVER = Long.MAX_VALUE;

  static Demand of(LoadModel by, Mix mix, long seed, PoolShare share) {
    return by.hasUsers() ? new UserQueue(mix, seed, share) : new Arrivals(mix, seed, share);
  }

  /** The users, or the rate, of all agents together. What is due already stays so. */
  void setLoad(double load, long now);

  long nextDue();

  /** Whoever is due next. */
  User take();

  Submission submission(User user);

  /** Takes back a user who has had the reply. */
  void release(User user, long now);

  /** The reply to a user who has waited for a connection for the whole time-out. */
  Reply dismissal();
}
