/** What the users are made to do: a search, a drill or a rehearsal. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.scenario;
