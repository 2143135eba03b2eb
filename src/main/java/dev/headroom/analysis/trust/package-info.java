/** How far the answer of a study can be relied on, and what to try next. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.trust;
