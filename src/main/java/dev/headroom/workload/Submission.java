package dev.headroom.workload;

import dev.headroom.random.Rng;

/**
 * One transaction that a user submits.
 *
 * @param type an index into the {@link Mix}
 * @param user counted from 0 over the whole run; for an arrival, the number of its connection
 * @param users how many there are now
 * @param random the user's own stream
 * @param arrival whether it comes from a rate, and so from nobody who stays
 */
public record Submission(int type, int user, int users, Rng random, boolean arrival) {}
