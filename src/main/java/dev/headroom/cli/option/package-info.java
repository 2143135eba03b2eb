/** The options that several commands share, and what may be repeated of an argument. */
@org.jspecify.annotations.NullMarked
package dev.headroom.cli.option;
