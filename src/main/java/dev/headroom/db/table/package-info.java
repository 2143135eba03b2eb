/** Headroom's own tables, and the streams of rows that fill them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.db.table;
