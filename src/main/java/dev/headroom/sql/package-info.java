/** Pure: reads users' SQL just far enough to find its statements and named parameters. */
@org.jspecify.annotations.NullMarked
package dev.headroom.sql;
