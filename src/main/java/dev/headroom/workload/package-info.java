/** What every workload does: draw inputs once, execute, give an outcome. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload;
