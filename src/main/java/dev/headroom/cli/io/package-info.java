/** What commands read and write: the terminal, exit codes, and the files that they name. */
@org.jspecify.annotations.NullMarked
package dev.headroom.cli.io;
