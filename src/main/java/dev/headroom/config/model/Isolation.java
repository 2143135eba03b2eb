package dev.headroom.config.model;

/** The transaction isolation levels that a backend can ask for. */
public enum Isolation {
  READ_COMMITTED,
  REPEATABLE_READ,
  SERIALIZABLE,
  SNAPSHOT
}
