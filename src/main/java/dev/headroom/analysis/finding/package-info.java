/** The rules that find what a reader must know about one backend, grouped by subject. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.finding;
