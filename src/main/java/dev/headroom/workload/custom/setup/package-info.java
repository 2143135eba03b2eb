/** Runs a user's setup and teardown, and drops only what the setup created. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.custom.setup;
