package dev.headroom.workload.custom.interpreter;

import dev.headroom.db.error.ErrorKind;
import dev.headroom.db.error.OwnSqlException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/** A place in the workload at which a transaction can fail. Thread-safe. */
public final class FailureSite {
  /** After so many failures and no success, an error of any kind is taken to be here to stay. */
  public static final int TRIES = 50;

  private final String kind;
  final String place;
  private final AtomicInteger failures = new AtomicInteger();
  private volatile boolean hasWorked;

  FailureSite(String kind, String place) {
    this.kind = kind;
    this.place = place;
  }

  String of(String transaction) {
    return "the " + kind + " of " + transaction + " at " + place;
  }

  /** A failure that no server reported. */
  SQLException failure(String what) {
    return new OwnSqlException("the " + kind + " at " + place + " " + what);
  }

  void worked() {
    if (!hasWorked) {
      hasWorked = true;
    }
  }

  /** Counts the failure, so it must be asked once for each. */
  boolean isHopeless(ErrorKind fault) {
    return switch (fault) {
      case BAD_STATEMENT, NO_RIGHT -> true;
      case OTHER -> !hasWorked && failures.incrementAndGet() >= TRIES;
      default -> false;
    };
  }
}
