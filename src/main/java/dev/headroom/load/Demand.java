package dev.headroom.load;

import dev.headroom.workload.Reply;
import dev.headroom.workload.Submission;

/** Says when each transaction is due, and whose it is. */
sealed interface Demand permits UserQueue, Arrivals {
  long NEVER = Long.MAX_VALUE;

  /** The users, or the rate, of all agents together. What is due already stays so. */
  void setLoad(double load, long now);

  long nextDue();

  /** Whoever is due next. */
  User take();

  Submission submission(User user);

  /** After the reply. */
  void release(User user, long now);

  /** For one that has waited for a connection for the whole time-out. */
  Reply dismissal();
}
