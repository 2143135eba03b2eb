package dev.headroom.stats;

import dev.headroom.loadmodel.Load;
import org.jspecify.annotations.Nullable;

/**
 * One agent's part in some seconds of a run.
 *
 * @param lost how the agent was lost; null if it reported all of these seconds
 */
public record Contribution(
    String agent, Load load, int connections, Totals totals, @Nullable String lost) {}
