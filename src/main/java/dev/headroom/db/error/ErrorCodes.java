package dev.headroom.db.error;

import java.sql.SQLException;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;

/** What one engine's errors mean. */
public interface ErrorCodes {
  /** Errors that a caller may expect, and go on after. */
  enum Detail {
    /** A key or an index has been built before. */
    KEY_EXISTS,
    /** A view is there, though what it reads is gone. */
    BROKEN_VIEW,
    /** This server has no such account or setting. */
    UNKNOWN_NAME,
    /** A login that failed so may work in a few seconds. */
    TRY_AGAIN,
    /** The values of a row are refused, though the standard state does not say so. */
    BAD_ROW,
    NONE
  }

  ErrorKind classify(SQLException error);

  /** Whether a user's text is the error's code or state, or else words in its message. */
  static boolean isNamed(SQLException error, String text) {
    return text.equals(Integer.toString(error.getErrorCode()))
        || text.equalsIgnoreCase(error.getSQLState())
        // A message may have any number, as the value of a row.
        || (!NumberUtils.isParsable(text) && Strings.CI.contains(error.getMessage(), text));
  }

  default Detail detail(SQLException error) {
    return Detail.NONE;
  }

  /** Whether a routine or a trigger chose the text, which may then have a value anywhere. */
  default boolean isRaisedByRoutine(SQLException error) {
    // The classes of SIGNAL and of external routines; and Oracle's codes for applications.
    return String.valueOf(error.getSQLState()).matches("(45|38|U\\w)...")
        || error.getErrorCode() / 1000 == 20;
  }

  /** For another engine that speaks this one's protocol, and has further codes. */
  default ErrorCodes ofOtherEngines() {
    return this;
  }

  /** What the user can do about an error; empty if there is no general answer. */
  default String remedy(SQLException error) {
    return classify(error).remedy();
  }
}
