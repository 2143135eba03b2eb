/** Whether two estimates differ, and which of several backends is the best. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.compare;
