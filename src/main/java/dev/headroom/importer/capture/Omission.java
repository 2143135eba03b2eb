package dev.headroom.importer.capture;

/** Why a logged statement is not in the workload. */
public enum Omission {
  OTHER_DATABASE("in another database"),
  OTHER_USER("of another user"),
  MONITORING("monitoring, pings and catalog queries"),
  SETTINGS("session settings and savepoints"),
  DDL("DDL and rights"),
  MAINTENANCE("maintenance"),
  REPLICATION("replication"),
  FAILED("in transactions that failed"),
  UNFINISHED("in transactions whose start or end is not in the log"),
  UNSUPPORTED("COPY, cursors, EXECUTE and other statements that a workload cannot hold"),
  TOO_LONG("too long, or in transactions that are too long"),
  UNREADABLE("unreadable, not known to be whole, or logged without a session or their parameters"),
  PARTIAL("cut short, or perhaps only the start of a statement"),
  RARE("in rare types of transaction");

  public final String description;

  Omission(String description) {
    this.description = description;
  }

  /** Whether the rest of a transaction is no use without such a statement. */
  boolean spoilsTransaction() {
    return this == UNREADABLE || this == PARTIAL || this == TOO_LONG;
  }

  /** Whether such a statement is the application's work, which the workload then lacks. */
  boolean isLoss() {
    return compareTo(UNFINISHED) >= 0;
  }
}
