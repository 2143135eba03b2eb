package dev.headroom.importer.traffic;

import java.util.List;

/**
 * What to take from a log.
 *
 * @param databases the only ones to keep, or empty; and the same for {@code users}
 * @param keepValues whether any text of the log may be written to the workload
 */
public record ImportOptions(List<String> databases, List<String> users, boolean keepValues) {}
