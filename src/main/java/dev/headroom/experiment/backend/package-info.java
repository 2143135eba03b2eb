/** Reaches a backend: its connection, its shell commands, its locks and its replicas. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.backend;
