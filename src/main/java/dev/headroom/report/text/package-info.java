/** Cutoffs, differences, gates and cautions in words. */
@org.jspecify.annotations.NullMarked
package dev.headroom.report.text;
