package dev.headroom.db.engine.mysql;

import static java.util.stream.Collectors.joining;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.effect.SchemaObject;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether an account has the right to triggers, without which it is shown none. Trying the
 * right is surer than reading grants, but MySQL with a binary log refuses the try before it looks.
 *
 * @param lines of {@code show grants}, which include those of the active roles
 */
record MySqlGrants(List<String> lines, String database, boolean ignoresCase) {
  private static final String NAME = "(`(?:[^`]|``)*+`|\"(?:[^\"]|\"\")*+\"|[^.\\s]++)";
  private static final Pattern LINE =
      Pattern.compile("(GRANT|REVOKE) (.+?) ON " + NAME + "\\." + NAME + " (?:TO|FROM) ");
  private static final Pattern TRIGGER = Pattern.compile("(^|, )(TRIGGER|ALL PRIVILEGES)(,|$)");
  private static final Pattern PART_OF_PATTERN = Pattern.compile("(?s)\\\\?.");

  /** Its database and table are null for all. */
  private record Line(
      boolean revokes, boolean hasTrigger, @Nullable String database, @Nullable String table) {}

  /**
   * @param refusal of a trigger that could not have been created
   * @param table null for all of the current database
   */
  static boolean hideTriggers(DbConnection connection, SQLException refusal, @Nullable String table)
      throws SQLException {
    if (refusal.getErrorCode() != MySqlErrors.UNTRUSTED_CREATOR) {
      return MySqlErrors.deniesAccess(refusal);
    }
    List<String> lines = connection.query("show grants", row -> row.getString(1));
    return !connection
        .one(
            "select database(), @@lower_case_table_names",
            row -> new MySqlGrants(lines, row.getString(1), row.getInt(2) > 0))
        .allowTriggers(table);
  }

  boolean allowTriggers(@Nullable String table) {
    List<Line> all =
        lines.stream()
            .map(LINE::matcher)
            .filter(Matcher::lookingAt)
            .map(MySqlGrants::read)
            .toList();
    List<Line> here = all.stream().filter(line -> is(database, line.database)).toList();
    boolean onServer =
        all.stream().anyMatch(line -> line.database == null && line.hasTrigger)
            && here.stream().noneMatch(line -> line.revokes && line.hasTrigger);
    boolean onTable =
        here.stream().anyMatch(line -> line.hasTrigger && table != null && is(table, line.table));
    return onServer || onTable || onDatabase(all);
  }

  /** The server takes only one of the grants that fit, and prefers that of the very name. */
  private boolean onDatabase(List<Line> all) {
    List<Line> fitting =
        all.stream()
            .filter(line -> !line.revokes && line.table == null && fits(line.database))
            .toList();
    List<Line> named =
        fitting.stream()
            .filter(line -> is(database, StringUtils.remove(line.database, '\\')))
            .toList();
    return named.isEmpty()
        ? !fitting.isEmpty() && fitting.stream().allMatch(Line::hasTrigger)
        : named.stream().anyMatch(Line::hasTrigger);
  }

  private boolean is(String name, @Nullable String granted) {
    return ignoresCase ? name.equalsIgnoreCase(granted) : name.equals(granted);
  }

  private boolean fits(@Nullable String pattern) {
    if (pattern == null) {
      return false;
    }
    String regex =
        PART_OF_PATTERN
            .matcher(pattern)
            .results()
            .map(MatchResult::group)
            .map(
                part ->
                    switch (part) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default ->
                          Pattern.quote(
                              part.length() > 1 ? StringUtils.removeStart(part, '\\') : part);
                    })
            .collect(joining());
    return database.matches((ignoresCase ? "(?iu)" : "") + regex);
  }

  private static Line read(Matcher line) {
    return new Line(
        line.group(1).equals("REVOKE"),
        TRIGGER.matcher(line.group(2)).find(),
        name(line.group(3)),
        name(line.group(4)));
  }

  private static @Nullable String name(String text) {
    return text.equals("*") ? null : SchemaObject.unquoted(text);
  }
}
