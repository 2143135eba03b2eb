package dev.headroom.db;

import dev.headroom.plan.Backend;
import java.sql.SQLException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Any other engine, of which nothing is known but JDBC and the standard's error states. */
final class PlainDialect implements Dialect {
  private static final Pattern EMBEDDED =
      Pattern.compile(
          "(?i)jdbc:(sqlite:|duckdb:|(hsqldb|h2):(?!(hsqls?|https?|tcp|ssl):)|derby:(?!//))");

  @Override
  public Map<String, String> driverProperties(Backend backend) {
    return Map.of();
  }

  @Override
  public Fault classify(SQLException error) {
    String state = String.valueOf(error.getSQLState());
    // 40002 is a deferred constraint, and 40003 a commit whose fate is unknown.
    if (state.matches("40(?!00[23])...")) {
      return Fault.CONFLICT;
    }
    return state.startsWith("28") ? Fault.LOGIN : Fault.ofState(error);
  }

  @Override
  public boolean isEmbedded(Backend backend) {
    return EMBEDDED.matcher(backend.url()).lookingAt();
  }

  @Override
  public OptionalInt freeConnections(Link link) {
    return OptionalInt.empty();
  }

  @Override
  public Map<String, String> settings(Link link) {
    return Map.of();
  }

  /** There is no standard way to comment on a table, so it is known by its name alone. */
  @Override
  public void createTable(Link link, Table table, Backend backend) throws SQLException {
    link.execute(
        "create table "
            + table.name()
            + " ("
            + table.columnDefinitions(Column::standardType)
            + ")");
  }
}
