package dev.headroom.db.engine.mysql;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.stream.Collectors.joining;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The tables, views, routines and triggers of the current database. Events are left out. */
record MySqlObjects(String database, List<Item> all) {
  private static final Pattern DEFINER =
      Pattern.compile("^(CREATE(?: ALGORITHM=\\w+)?) DEFINER=(?:`(?:[^`]|``)*`@?){1,2}");

  /** {@code kind} is the word after CREATE, and {@code engine} is that of a table. */
  record Item(String kind, String name, @Nullable String engine) {
    String quoted() {
      return quote(name);
    }

    boolean hasRows() {
      return engine != null;
    }

    boolean isRoutine() {
      return !hasRows() && !kind.equals("VIEW") && !kind.equals("TRIGGER");
    }

    /** Its statement is empty if the account may not read a routine's code. */
    Definition shown(DbConnection connection) throws SQLException {
      boolean isCode = isRoutine() || kind.equals("TRIGGER");
      return connection.value(
          "show create " + kind + " " + quoted(),
          row ->
              new Definition(
                  this,
                  nullToEmpty(row.getString(isCode ? 3 : 2)),
                  isCode ? row.getString(2) : null));
    }
  }

  /** {@code sqlMode} is the one that a routine or a trigger was written for. */
  record Definition(Item item, String create, @Nullable String sqlMode) {}

  static MySqlObjects read(DbConnection connection) throws SQLException {
    return new MySqlObjects(
        connection.one("select database()", row -> row.getString(1)),
        connection.query(
            MySqlCopier.sql("objects"),
            row -> new Item(row.getString(1), row.getString(2), row.getString(3))));
  }

  static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** Quotes {@code user@host} as the server gives it. A role of MariaDB has no host. */
  static String account(String name) {
    String user = Syntax.MYSQL.quoted(StringUtils.substringBeforeLast(name, "@"));
    String host = StringUtils.substringAfterLast(name, "@");
    return host.isEmpty() ? user : user + "@" + Syntax.MYSQL.quoted(host);
  }

  /** Finds this database's name in front of one of its objects. */
  Pattern qualifier() {
    String names = all.stream().map(item -> spellings(item.name)).distinct().collect(joining("|"));
    return Pattern.compile(
        "(?iu)(?<![\\w$.])(?:%s)(?=\\s*\\.\\s*(?:%s)(?![\\w$]))"
            .formatted(spellings(database), all.isEmpty() ? "(?!)" : names));
  }

  private static String spellings(String name) {
    return Stream.of(quote(name), '"' + name + '"', name).map(Pattern::quote).collect(joining("|"));
  }

  /**
   * The statements that create each object in a copy. They name the copy where they named this
   * database, and have no definer, whose rights would not cover the copy.
   */
  List<Definition> definitions(DbConnection connection, String copy) throws SQLException {
    Pattern qualifier = qualifier();
    List<Definition> found = new ArrayList<>();
    for (Item item : all) {
      Definition shown = item.shown(connection);
      String create = DEFINER.matcher(shown.create).replaceFirst("$1");
      found.add(new Definition(item, qualifier.matcher(create).replaceAll(copy), shown.sqlMode));
    }
    return found;
  }
}
