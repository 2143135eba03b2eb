/** What the server and its host were doing while a step was measured. */
@NullMarked
package dev.headroom.telemetry;

import org.jspecify.annotations.NullMarked;
