/** Random streams that follow from a seed, and never change from one release to the next. */
@org.jspecify.annotations.NullMarked
package dev.headroom.random;
