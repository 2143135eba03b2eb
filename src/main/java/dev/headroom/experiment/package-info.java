/** What each command does with a plan. The packages under this one hold the parts. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment;
