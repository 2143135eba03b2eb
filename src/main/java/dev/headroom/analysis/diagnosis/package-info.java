/** What limited a backend, a probe or the generators. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.diagnosis;
