package dev.headroom.db.engine.mysql;

import com.google.common.base.CharMatcher;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.dialect.TriggerSwitch;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.effect.SchemaObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.statement.Statements;
import org.apache.commons.lang3.StringUtils;

/** These engines cannot disable a trigger, so it is dropped and created again from its own text. */
final class MySqlTriggers implements TriggerSwitch {

  private static final int NO_SUCH_COLUMN = 1054;
  private static final int TRIGGER_EXISTS = 1359;
  private static final SqlScript SQL = SqlScript.read(MySqlTriggers.class, "grow.sql");

  /** Both are quoted. */
  private record Trigger(String name, String definer) {}

  @Override
  public Statements forInserts(DbConnection connection, String table) throws SQLException {
    Optional<SQLException> refusal =
        connection.attempt(() -> connection.execute(impossible(table, "current_user")));
    String name = SchemaObject.unquoted(table);
    if (refusal.isPresent() && MySqlGrants.hideTriggers(connection, refusal.get(), name)) {
      throw new OwnSqlException(
          "it lacks the right TRIGGER, so it cannot see what the new rows would set off");
    }
    List<String> off = new ArrayList<>();
    List<String> on = new ArrayList<>();
    for (Trigger trigger :
        connection.query(
            SQL.get("triggers"),
            row ->
                new Trigger(
                    MySqlObjects.quote(row.getString(1)), MySqlObjects.account(row.getString(2))),
            name,
            name)) {
      List<String> creation = creation(connection, trigger.name);
      for (String statement : creation) {
        requireAllowed(connection, statement, TRIGGER_EXISTS);
      }
      // MySQL sees that a trigger is there before it checks the right to name its definer.
      requireAllowed(connection, impossible(table, trigger.definer), NO_SUCH_COLUMN);
      off.add("drop trigger if exists " + trigger.name);
      on.addAll(creation);
    }
    return new Statements(off, on);
  }

  private static String impossible(String table, String definer) {
    return StringUtils.replaceEach(
        SQL.get("impossible-trigger"),
        new String[] {"{table}", "{definer}"},
        new String[] {table, definer});
  }

  private static void requireAllowed(DbConnection connection, String statement, int harmless)
      throws SQLException {
    SQLException error = connection.attempt(() -> connection.execute(statement)).orElse(null);
    if (error != null && error.getErrorCode() != harmless) {
      throw error;
    }
  }

  /** A trigger keeps the mode and the character sets of the session that created it. */
  private static List<String> creation(DbConnection connection, String trigger)
      throws SQLException {
    return connection.value(
        "show create trigger " + trigger,
        row -> {
          String create = row.getString(3);
          String client = CharMatcher.ascii().matchesAllOf(create) ? row.getString(4) : "utf8mb4";
          return List.of(
              "set sql_mode = %s, character_set_client = %s, collation_connection = %s"
                  .formatted(Syntax.MYSQL.quoted(row.getString(2)), client, row.getString(5)),
              create,
              "set names utf8mb4",
              SQL.get("session"));
        });
  }

  @Override
  public boolean isTransactional() {
    return false;
  }
}
