/** The nine tables: their rows, their load and their consistency. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.tpcc.data;
