/** The short steps that find the knee, and what their failures mean. */
@org.jspecify.annotations.NullMarked
package dev.headroom.search.steps;
