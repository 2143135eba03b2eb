/** What a load takes: power, money, wear and I/O. */
@org.jspecify.annotations.NullMarked
package dev.headroom.analysis.cost;
