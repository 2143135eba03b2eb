package dev.headroom.db.error;

import java.sql.SQLException;

/** An error that Headroom has worded itself. It quotes no row, so none of its text is masked. */
public final class OwnSqlException extends SQLException {
  public OwnSqlException(String reason) {
    super(reason);
  }

  /** With the state by which the engine would report the same fault. */
  public OwnSqlException(String reason, String state) {
    super(reason, state);
  }

  public OwnSqlException(String reason, String state, int code) {
    super(reason, state, code);
  }
}
