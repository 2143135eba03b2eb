/** The kinds of load, and all that differs between them. */
@org.jspecify.annotations.NullMarked
package dev.headroom.loadmodel;
