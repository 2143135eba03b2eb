/** What a setting is, and all that follows from declaring one: reading it, and its schema. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.schema;
