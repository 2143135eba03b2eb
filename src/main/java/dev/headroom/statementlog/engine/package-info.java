/** The list of the engines whose logs can be read. Each has a folder for its formats. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog.engine;
