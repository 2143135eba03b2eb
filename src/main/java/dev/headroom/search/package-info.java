/** Pure: the steps so far go in, and the next step or the conclusion comes out. */
@org.jspecify.annotations.NullMarked
package dev.headroom.search;
