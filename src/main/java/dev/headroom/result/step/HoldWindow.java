package dev.headroom.result.step;

/** A few minutes of the hold, at one load. Windows follow one another without a pause. */
public record HoldWindow(Step step) {}
