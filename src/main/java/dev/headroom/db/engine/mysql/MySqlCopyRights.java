package dev.headroom.db.engine.mysql;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.Server;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the rights that a copy needs by trying them, since roles and patterns hide the grants. */
final class MySqlCopyRights {
  /** The server checks a right before it finds that there is no such table. */
  private static final String NO_TABLE = "headroom_no_such_table";

  private MySqlCopyRights() {}

  /** The statements that would give the account what it lacks. Changes nothing. */
  static List<String> missing(DbConnection connection, MySqlObjects objects, String copy)
      throws SQLException {
    String absent = copy + "." + NO_TABLE;
    String ofCopy = "all on %s.*".formatted(MySqlObjects.quote(copy));
    String original = " on %s.*".formatted(MySqlObjects.quote(objects.database()));
    Map<String, String> rightsByProbe = new LinkedHashMap<>();
    rightsByProbe.put("create table " + absent + "_2 like " + absent, ofCopy);
    rightsByProbe.put("insert into " + absent + " values (0)", ofCopy);
    rightsByProbe.put("drop table " + absent, ofCopy);
    // Without this right and the next, some tables and the triggers would be left out in silence.
    rightsByProbe.put("select 1 from " + NO_TABLE, "select" + original);

    Set<String> rights = new LinkedHashSet<>();
    for (Map.Entry<String, String> probe : rightsByProbe.entrySet()) {
      if (isDenied(connection, () -> connection.execute(probe.getKey()))) {
        rights.add(probe.getValue());
      }
    }
    String trigger =
        "create trigger " + NO_TABLE + " before insert on " + NO_TABLE + " for each row do 0";
    Optional<SQLException> refusal = connection.attempt(() -> connection.execute(trigger));
    if (refusal.isPresent() && MySqlGrants.hideTriggers(connection, refusal.get(), null)) {
      rights.add("trigger" + original);
    }
    boolean hasProcTable = Server.ofDriver(connection).product().contains("MariaDB");
    for (MySqlObjects.Item item : objects.all()) {
      if (item.kind().equals("VIEW") && isDenied(connection, () -> item.shown(connection))) {
        rights.add("show view" + original);
      } else if (item.isRoutine() && item.shown(connection).create().isEmpty()) {
        rights.add(hasProcTable ? "select on mysql.proc" : "show_routine on *.*");
      }
    }
    String account =
        MySqlObjects.account(connection.one("select current_user()", row -> row.getString(1)));
    boolean needsTrust = needsTrust(connection, objects, refusal);
    return Stream.concat(
            rights.stream().map(right -> "grant %s to %s".formatted(right, account)),
            Stream.of(MySqlErrors.TRUST_CREATORS).filter(any -> needsTrust))
        .toList();
  }

  /** With a binary log, the server lets few accounts create triggers and functions. */
  private static boolean needsTrust(
      DbConnection connection, MySqlObjects objects, Optional<SQLException> refusal)
      throws SQLException {
    if (objects.all().stream()
        .noneMatch(item -> item.kind().equals("TRIGGER") || item.kind().equals("FUNCTION"))) {
      return false;
    }
    return refusal
            .filter(error -> error.getErrorCode() == MySqlErrors.UNTRUSTED_CREATOR)
            .isPresent()
        || !connection.query(MySqlCopier.sql("unsafe-functions"), row -> true).isEmpty();
  }

  private static boolean isDenied(DbConnection connection, DbConnection.Work probe)
      throws SQLException {
    return connection.attempt(probe).filter(MySqlErrors::deniesAccess).isPresent();
  }
}
