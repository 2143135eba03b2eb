/** What watches a trial from its start to its end. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.instrument;
