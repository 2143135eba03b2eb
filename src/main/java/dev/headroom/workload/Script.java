package dev.headroom.workload;

import com.google.common.primitives.ImmutableLongArray;
import dev.headroom.db.DbConnection;
import dev.headroom.db.ErrorKind;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import java.sql.SQLException;
import java.util.Optional;

/** Makes the transactions that users submit to one backend. Thread-safe. */
public interface Script {
  /** A transaction with its inputs fixed, so that a retry repeats it exactly. */
  @FunctionalInterface
  interface Transaction {
    /** Runs it to its commit or its intended rollback. */
    Outcome run(DbConnection connection) throws SQLException;

    /** After a failure of this kind: which part of it can never work, if that is now clear. */
    default Optional<String> hopelessPart(ErrorKind fault) {
      return Optional.empty();
    }

    /** How many of its parts reach beyond the user's own data, of those that could have. */
    default Share remote() {
      return Share.NONE;
    }

    /** After a success: the rows that each statement found or changed, if they are counted. */
    default ImmutableLongArray rows() {
      return ImmutableLongArray.of();
    }
  }

  /** True where each transaction is one call that commits itself. */
  boolean autoCommit();

  Transaction draw(Submission submission);

  /** How many statements one connection may come to keep prepared. */
  int statementCount();
}
