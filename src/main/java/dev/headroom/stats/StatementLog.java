package dev.headroom.stats;

import java.util.List;

/**
 * What the statements of one transaction did, in all its attempts.
 *
 * @param empty whether it committed, and no statement found or changed a row
 */
public record StatementLog(List<Call> calls, boolean empty) {
  public static final StatementLog NONE = new StatementLog(List.of(), false);

  /** In place of the rows of a statement whose server does not tell them, such as a call. */
  public static final long UNCOUNTED = -1;

  /** In place of the rows of a statement that met a conflict or the time-out. */
  public static final long FAILED = -2;

  public record Call(StatementId statement, long nanos, long rows) {}
}
