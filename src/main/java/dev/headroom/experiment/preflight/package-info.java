/** Finds what would stop a command, and changes nothing. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.preflight;
