package dev.headroom.config.model;

import java.sql.Connection;
import java.util.Arrays;
import java.util.Optional;

/** The transaction isolation levels that a backend can ask for. */
public enum Isolation {
  READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
  REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
  SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE),
  /** Only Microsoft's driver has it. */
  SNAPSHOT(4096);

  /** JDBC's number for it. */
  public final int level;

  Isolation(int level) {
    this.level = level;
  }

  public static Optional<Isolation> ofLevel(int level) {
    return Arrays.stream(values()).filter(each -> each.level == level).findFirst();
  }
}
