package dev.headroom.db;

import dev.headroom.plan.Backend;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** An engine that Headroom knows well enough to load tables of its own into. */
public interface BuiltInDialect extends Dialect {
  /** The comment on every table that Headroom creates. No table without it is ever changed. */
  String OWNER_MARK = "Created by Headroom, which may drop it";

  /** The names that a new table could collide with, each with its comment. */
  Map<String, String> commentsByName(Link link) throws SQLException;

  /** The places that this account may name as a backend's tablespace. */
  List<String> tablespaces(Link link) throws SQLException;

  /** Creates the table and gives it the {@link #OWNER_MARK}, both or neither. */
  @Override
  void createTable(Link link, Table table, Backend backend) throws SQLException;

  /** Streams the rows in, and tells how many the server took. */
  long load(Link link, Table table, Rows rows) throws SQLException;

  /** Statements that build a loaded table's keys and gather its statistics. */
  List<String> finishTable(Table table, Backend backend);
}
