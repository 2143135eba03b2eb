/** The commands: each parses its options, calls the rest, and chooses an exit code. */
@org.jspecify.annotations.NullMarked
package dev.headroom.cli.command;
