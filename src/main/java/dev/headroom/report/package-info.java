/** The kinds of report: which sections each has, in what order. It decides and computes nothing. */
@org.jspecify.annotations.NullMarked
package dev.headroom.report;
