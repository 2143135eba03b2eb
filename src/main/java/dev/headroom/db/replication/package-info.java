/** Finds and follows the primary among a backend's hosts, and reads positions in its log. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.replication;
