/** The text of a statement log, and what the readers of all its formats share. */
@org.jspecify.annotations.NullMarked
package dev.headroom.statementlog;
