package dev.headroom.statementlog;

import java.util.List;

/**
 * The columns, in lower case, of an export of the statistics that a server keeps on its statements.
 *
 * @param database empty if it has none with the database's name
 * @param rows those that add up to the rows that were found or changed
 * @param topLevel empty if it lists no statements from inside others
 * @param hidden stands for a text that the account may not see; empty if nothing does
 * @param seer an account that sees all texts
 */
public record StatisticsColumns(
    String title,
    String text,
    String calls,
    String database,
    List<String> rows,
    String topLevel,
    String hidden,
    String seer) {}
