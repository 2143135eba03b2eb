/** Takes the values out of logged statements. */
@org.jspecify.annotations.NullMarked
package dev.headroom.sql.literal;
