/** The estimator: measured seconds go in, and the load at a limit comes out, with its interval. */
@org.jspecify.annotations.NullMarked
package dev.headroom.estimator;
