/** The commands: they parse options, call the rest, and choose an exit code. */
@org.jspecify.annotations.NullMarked
package dev.headroom.cli;
