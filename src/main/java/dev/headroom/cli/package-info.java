/** The process, which starts a command and ends with its exit code. */
@org.jspecify.annotations.NullMarked
package dev.headroom.cli;
