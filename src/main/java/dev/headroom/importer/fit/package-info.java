/** Finds the loops, constants and generators of one type of transaction. */
@org.jspecify.annotations.NullMarked
package dev.headroom.importer.fit;
