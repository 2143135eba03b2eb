package dev.headroom.telemetry;

/** Something that is looked at again and again, by one thread. */
@FunctionalInterface
public interface ReadingSource extends AutoCloseable {
  /** May block. Trouble is a note in the reading, since no run should fail for its telemetry. */
  Reading read();

  @Override
  default void close() {}
}
