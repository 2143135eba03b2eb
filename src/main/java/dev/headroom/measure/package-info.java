/** Turns an agent's seconds into judged steps. */
@org.jspecify.annotations.NullMarked
package dev.headroom.measure;
