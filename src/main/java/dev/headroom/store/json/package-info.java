/** The layout of result.json and probe.json, and the upgrades of older ones. */
@org.jspecify.annotations.NullMarked
package dev.headroom.store.json;
