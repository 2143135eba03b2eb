package dev.headroom.probe;

/** The storage cannot be probed. The message is for the user. */
public final class ProbeException extends RuntimeException {
  public ProbeException(String message) {
    super(message);
  }
}
