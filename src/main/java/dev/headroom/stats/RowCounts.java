package dev.headroom.stats;

import com.google.common.primitives.ImmutableLongArray;
import java.util.ArrayList;
import java.util.List;

/** The rows that the statements of one type of transaction found or changed. Not thread-safe. */
public final class RowCounts {
  /** In place of the rows of a statement whose server does not tell them, such as a call. */
  public static final long UNKNOWN = -1;

  /** {@code number} is its place in the transaction, from 1. */
  public record Statement(int number, long calls, long rows) {}

  private final List<Statement> statements = new ArrayList<>();
  private long empty;

  /** Files one transaction, with the rows of each of its statements. */
  public void record(ImmutableLongArray rows) {
    boolean none = !rows.isEmpty();
    for (int index = 0; index < rows.length(); index++) {
      none &= rows.get(index) == 0;
      if (rows.get(index) != UNKNOWN) {
        add(index + 1, 1, rows.get(index));
      }
    }
    empty += none ? 1 : 0;
  }

  public void add(List<Statement> more, long moreEmpty) {
    more.forEach(statement -> add(statement.number, statement.calls, statement.rows));
    empty += moreEmpty;
  }

  private void add(int number, long calls, long rows) {
    while (statements.size() < number) {
      statements.add(new Statement(statements.size() + 1, 0, 0));
    }
    Statement soFar = statements.get(number - 1);
    statements.set(number - 1, new Statement(number, soFar.calls + calls, soFar.rows + rows));
  }

  /** Those that were counted. */
  public List<Statement> statements() {
    return statements.isEmpty()
        ? List.of()
        : statements.stream().filter(statement -> statement.calls > 0).toList();
  }

  /** The transactions in which no statement found or changed a row. */
  public long empty() {
    return empty;
  }
}
