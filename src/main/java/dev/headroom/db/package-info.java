/** Connections, the pool, and what every engine must tell about itself. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db;
