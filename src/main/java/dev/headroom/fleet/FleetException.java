package dev.headroom.fleet;

/** Agents cannot be used as asked. The message is for the user. */
public final class FleetException extends RuntimeException {
  FleetException(String message) {
    super(message);
  }
}
