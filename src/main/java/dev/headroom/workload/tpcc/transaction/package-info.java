/** The five transactions: their inputs, and the statements or calls that run them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.tpcc.transaction;
