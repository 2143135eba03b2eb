/** Seconds that add up, histograms, and estimates with their error. */
@org.jspecify.annotations.NullMarked
package dev.headroom.stats;
