package dev.headroom.selftest;

import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server answered, and the answer is wrong. */
final class Mismatch extends RuntimeException {
  Mismatch(String message) {
    super(message);
  }

  static void expect(String what, @Nullable Object found, @Nullable Object expected) {
    require(
        Objects.equals(found, expected),
        "%s: expected %s, found %s".formatted(what, expected, found));
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Mismatch(otherwise);
    }
  }

  /** Gives the error of work that must fail, and leave the connection usable. */
  static SQLException refusalOf(String what, DbConnection connection, DbConnection.Work work)
      throws SQLException {
    return connection.attempt(work).orElseThrow(() -> new Mismatch("the server accepted " + what));
  }
}
