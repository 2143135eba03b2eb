package dev.headroom.db;

import dev.headroom.config.model.Backend;
import java.io.PrintWriter;
import java.io.StringWriter;

/** A backend cannot do what was asked. The message is for the user, and has no secrets. */
public class BackendException extends RuntimeException {
  private final String reason;

  public BackendException(Backend backend, String reason) {
    super(backend.name() + ": " + reason);
    this.reason = reason;
  }

  /** The cause is kept as masked text, since drivers quote URLs in their messages. */
  public BackendException(Backend backend, String reason, Throwable cause) {
    super(backend.name() + ": " + reason, new Exception(backend.redact(trace(cause))));
    this.reason = reason;
  }

  /** The message without the backend's name. */
  public String reason() {
    return reason;
  }

  private static String trace(Throwable cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
