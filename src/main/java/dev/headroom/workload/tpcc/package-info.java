/** The workload derived from TPC-C. Numbers in comments are clauses of revision 5.11. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.tpcc;
