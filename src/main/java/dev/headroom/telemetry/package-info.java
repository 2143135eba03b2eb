/** What the server and its host were doing while a step was measured. */
@org.jspecify.annotations.NullMarked
package dev.headroom.telemetry;
