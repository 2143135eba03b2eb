/** Records the objects that a load made, and tells them from others of the same name. */
@org.jspecify.annotations.NullMarked
package dev.headroom.workload.ownership;
