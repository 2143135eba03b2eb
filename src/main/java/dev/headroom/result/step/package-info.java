/** What was measured at one load: a step, or a window of the hold. */
@org.jspecify.annotations.NullMarked
package dev.headroom.result.step;
