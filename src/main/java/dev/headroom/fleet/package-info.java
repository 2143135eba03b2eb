/** Where the users run: in this process, or on agents over gRPC, with many agents as one. */
@NullMarked
package dev.headroom.fleet;

import org.jspecify.annotations.NullMarked;
