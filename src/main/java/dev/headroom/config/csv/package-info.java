/** CSV files as people save them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.config.csv;
