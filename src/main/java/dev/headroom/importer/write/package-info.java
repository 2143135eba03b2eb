/** The text of an imported workload, and its summary. */
@org.jspecify.annotations.NullMarked
package dev.headroom.importer.write;
