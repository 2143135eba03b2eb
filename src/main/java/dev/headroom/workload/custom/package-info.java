/** The workload that is made of the user's own SQL. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.custom;
