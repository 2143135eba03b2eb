/** Cuts SQL into tokens and statements, by the rules of each engine. */
@org.jspecify.annotations.NullMarked
package dev.headroom.sql;
