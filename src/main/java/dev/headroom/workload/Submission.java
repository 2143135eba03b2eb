package dev.headroom.workload;

/**
 * One transaction that a user submits.
 *
 * @param type an index into the {@link Mix}
 * @param user counted from 0 over the whole run
 * @param users how many there are now
 * @param random the user's own stream
 */
public record Submission(int type, int user, int users, Rng random) {}
