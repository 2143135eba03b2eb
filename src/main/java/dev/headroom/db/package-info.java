/** The way to one backend: its connections, their sessions and the pool. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db;
