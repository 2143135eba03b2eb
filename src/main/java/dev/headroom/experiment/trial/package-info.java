/** One run on one backend: its data, its instruments and its users. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment.trial;
