/** A workload file that has been read, as immutable records. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.model;
