/**
 * The user's tables: their setup and teardown, their checks, and the keys that are drawn from them.
 */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.custom.data;
