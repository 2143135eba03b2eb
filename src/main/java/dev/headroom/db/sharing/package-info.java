/** Sees who else uses a database: other clients, and other Headroom processes. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.sharing;
