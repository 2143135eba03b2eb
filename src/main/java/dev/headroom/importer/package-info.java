/** Makes a workload from the statement log of a server. */
@org.jspecify.annotations.NullMarked
package dev.headroom.importer;
