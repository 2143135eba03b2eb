/** A result in memory: its backends, their runs and their cutoffs. */
@org.jspecify.annotations.NullMarked
package dev.headroom.result;
