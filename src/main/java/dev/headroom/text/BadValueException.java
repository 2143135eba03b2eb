package dev.headroom.text;

/** One value or expression cannot be used. The message goes on from the place that names it. */
public final class BadValueException extends RuntimeException {
  public BadValueException(String message) {
    super(message);
  }

  /** For a variable that has no value to give. */
  public BadValueException(Exception cause) {
    super(cause);
  }

  public static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadValueException(otherwise);
    }
  }
}
