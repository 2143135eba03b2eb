package dev.headroom.load;

import dev.headroom.random.Rng;

/**
 * A virtual user: a few dozen bytes, and no thread. An arrival is one that leaves after one
 * transaction. Its {@link Demand} owns the mutable fields.
 */
final class User {
  final int number;
  final Rng random;
  int type;
  long dueNanos;

  /** Whether it is queued or being served. */
  boolean present;

  User(int number, Rng random) {
    this.number = number;
    this.random = random;
  }
}
