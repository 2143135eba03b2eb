package dev.headroom.workload.custom.interpreter;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Statement;
import dev.headroom.stats.Outcome;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one run of a pgbench script stands with the server. It begins and commits by itself. */
final class PgbenchSession {
  /** {@code parameters} is null for a text with its values pasted in. */
  record Message(Statement statement, String sql, @Nullable List<@Nullable Object> parameters) {}

  /** The messages of a pipeline, until its end. */
  final List<Message> queued = new ArrayList<>();

  private boolean open;
  private boolean unsaved;
  private boolean committed;
  private boolean rolledBack;

  /** Before it is sent, so that a failure finds the transaction open. */
  void sending(Statement statement) {
    open |= statement.control() == Statement.Control.BEGINS;
  }

  void sent(Statement statement) {
    switch (statement.control()) {
      case BEGINS -> open = true;
      case NONE -> unsaved |= !statement.isQuery() || open;
      case COMMITS -> open = false;
      case ROLLS_BACK -> {
        open = false;
        unsaved = false;
        rolledBack = true;
      }
    }
    committed |= unsaved && !open;
    open |= statement.chains();
  }

  /** A query outside a transaction is taken to change nothing. */
  boolean committedAny() {
    return committed;
  }

  Outcome end() throws SQLException {
    if (open) {
      throw Attempt.mistake("the script ends inside a transaction; add COMMIT");
    }
    return rolledBack && !committed ? Outcome.ROLLED_BACK : Outcome.COMMITTED;
  }

  /** The driver knows nothing of a transaction that SQL began. */
  void recover(DbConnection connection) {
    try {
      if (open) {
        connection.execute("rollback");
      }
    } catch (SQLException e) {
      connection.cancel();
    }
  }
}
