/** What statements create, drop and write. The guards against harm rest on it. */
@org.jspecify.annotations.NullMarked
package dev.headroom.sql.effect;
