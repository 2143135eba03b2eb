/** The list of the engines. Each has a folder, with one class for each part of a dialect. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.engine;
