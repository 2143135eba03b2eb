/** Carries out a plan: each backend with its commands, its data, its steps and its ledger. */
@org.jspecify.annotations.NullMarked
package dev.headroom.experiment;
