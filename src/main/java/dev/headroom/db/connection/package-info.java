/** Runs statements on one JDBC connection, and cancels them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.connection;
