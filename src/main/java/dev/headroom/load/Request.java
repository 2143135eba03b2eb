package dev.headroom.load;

import dev.headroom.workload.Submission;

/**
 * One transaction from the moment that it fell due.
 *
 * @param waitNanos the time for which every connection was busy
 * @param lagNanos the time by which the generator was late though a connection was free
 */
record Request(User user, Submission submission, long dueNanos, long waitNanos, long lagNanos) {}
