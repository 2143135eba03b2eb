/** Reads the outage and the recovery of each event of a drill. */
@org.jspecify.annotations.NullMarked
package dev.headroom.measure.drill;
