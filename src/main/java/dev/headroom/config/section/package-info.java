/** The sections of the workload file: each declares its settings, and reads them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.section;
