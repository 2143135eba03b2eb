/** What a command tells while it works: its progress, and its result so far. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.output;
