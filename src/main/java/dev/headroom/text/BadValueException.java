package dev.headroom.text;

/** One value cannot be used. The message continues a sentence that starts with the setting. */
public final class BadValueException extends RuntimeException {
  public BadValueException(String message) {
    super(message);
  }
}
