package dev.headroom.stats;

/** All that was due in one second, and the users or the rate that it came from. */
public record LoadedSecond(double load, Totals totals) {}
