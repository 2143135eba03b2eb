package dev.headroom.log;

import dev.headroom.config.model.Isolation;
import dev.headroom.sql.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What it takes to make a workload from one engine's logs.
 *
 * @param system finds the server's own tables, routines and variables, in lower case
 * @param manualCommit whether a session can be in a transaction that no statement began
 * @param url of a database on this machine, whose name follows it
 * @param firstRows a query of some rows, to be formatted with its quantifier, the rest of it, and
 *     their number
 * @param howToLog the settings that give a full log
 * @param mistakes settings that hide a log's statements
 */
public record EngineLogs(
    List<LogFormat> formats,
    Syntax syntax,
    Pattern system,
    boolean manualCommit,
    Isolation usualIsolation,
    String url,
    String firstRows,
    String howToLog,
    List<Mistake> mistakes) {
  /** A query for at most so many rows. {@code rest} starts with the list of results. */
  public String firstRows(boolean distinct, String rest, int rows) {
    return String.format(Locale.ROOT, firstRows, distinct ? "distinct " : "", rest, rows);
  }

  /** {@code sign} finds it in the start of a file. */
  public record Mistake(Pattern sign, String remedy) {}
}
