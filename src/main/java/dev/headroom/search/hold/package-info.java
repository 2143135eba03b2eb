/** The long measurement at the knee, and the estimate that it gives. */
@org.jspecify.annotations.NullMarked
package dev.headroom.search.hold;
