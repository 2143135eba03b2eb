/** Agents over gRPC, and many of them as one. */
@org.jspecify.annotations.NullMarked
package dev.headroom.remote;
