/** Pure: results in; typed findings, bottlenecks, comparisons and gates out. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis;
