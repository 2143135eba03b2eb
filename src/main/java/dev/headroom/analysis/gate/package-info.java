/** The conditions that CI holds a result to, and their merge into one state. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.gate;
