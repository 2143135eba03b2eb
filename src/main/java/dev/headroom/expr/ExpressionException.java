package dev.headroom.expr;

/** An expression that cannot be read or worked out. The message never quotes a variable's value. */
public final class ExpressionException extends RuntimeException {
  public ExpressionException(String message) {
    super(message);
  }

  /** For a variable that has no value to give. */
  public ExpressionException(Exception cause) {
    super(cause);
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ExpressionException(otherwise);
    }
  }
}
