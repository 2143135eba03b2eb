package dev.headroom.sql;

/**
 * The settings and routines of single engines that the readers of SQL must know. They count in
 * every {@link Syntax}, since a user's own driver may reach any engine.
 */
public final class VendorNames {
  /** PostgreSQL: the schemas in which a name is looked up. */
  public static final String SEARCH_PATH = "search_path";

  /** Oracle and Db2: the schema in which a name is looked up. */
  public static final String CURRENT_SCHEMA = "current_schema";

  /** PostgreSQL: the function that creates a large object. */
  public static final String CREATE_LARGE_OBJECT = "lo_create";

  /** SQL Server: the procedure that renames an object. */
  public static final String RENAME_OBJECT = "sp_rename";

  /** PostgreSQL: the encoding of a session's text. */
  static final String CLIENT_ENCODING = "client_encoding";

  /** MySQL: the state of replication where a dump was made. */
  static final String REPLICATION_STATE = "gtid_purged";

  /** MariaDB and MySQL: whether a session writes the binary log. */
  static final String BINARY_LOGGING = "sql_log_bin";

  private VendorNames() {}
}
