package dev.headroom.db.error;

import dev.headroom.config.model.Backend;
import java.sql.SQLException;

/** A backend cannot do what was asked. The message is for the user, and has no secrets. */
public class BackendException extends RuntimeException {
  private final String reason;

  public BackendException(Backend backend, String reason) {
    super(backend.name() + ": " + reason);
    this.reason = reason;
  }

  /** Only the classes and frames of the cause are kept, since its messages quote URLs and rows. */
  public BackendException(Backend backend, String reason, Throwable cause) {
    super(backend.name() + ": " + reason, withoutMessages(cause));
    this.reason = reason;
  }

  /** The message without the backend's name. */
  public String reason() {
    return reason;
  }

  private static Exception withoutMessages(Throwable error) {
    Throwable cause = error.getCause();
    Exception bare =
        new Exception(
            error.getClass().getName()
                + (error instanceof SQLException sql
                    ? ", state " + sql.getSQLState() + ", code " + sql.getErrorCode()
                    : ""),
            cause == null ? null : withoutMessages(cause));
    bare.setStackTrace(error.getStackTrace());
    return bare;
  }
}
