package dev.headroom.db;

import java.util.Map;

/**
 * The queries that tell what one server is doing.
 *
 * @param counters by their subject. Each gives one row, with a column for each counter and null
 *     where the server does not keep it; a column named {@code note} says why
 * @param sessions gives an activity, the server's own name for it, and how many sessions are at it
 * @param others gives how many sessions of the whole server are busy, and not Headroom's own
 * @param sizes gives {@code data_bytes} and {@code cache_bytes}
 * @param right what the account needs if a query is refused
 */
public record TelemetrySql(
    Map<String, String> counters, String sessions, String others, String sizes, String right) {}
