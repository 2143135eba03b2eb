package dev.headroom.workload.custom.interpreter;

import java.sql.SQLException;
import java.util.List;

/** A step, ready to run. Thread-safe. */
@FunctionalInterface
interface Action {
  void run(Attempt attempt) throws SQLException;

  /** One after the other, until one rolls back on purpose. */
  static Action inTurn(List<Action> actions) {
    return attempt -> {
      for (int index = 0; index < actions.size() && !attempt.abandoned; index++) {
        actions.get(index).run(attempt);
      }
    };
  }
}
