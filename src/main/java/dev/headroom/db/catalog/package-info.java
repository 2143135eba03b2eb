/** Looks up the objects that a database holds. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.catalog;
