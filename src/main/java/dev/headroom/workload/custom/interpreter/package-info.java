/** Runs the transactions of a custom workload: their steps, or their scripts of pgbench. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.custom.interpreter;
