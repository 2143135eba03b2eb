package dev.headroom.experiment.instrument;

import dev.headroom.stats.SecondStats;
import java.sql.SQLException;

/**
 * Watches one trial, and saves what it finds with the run. The methods are in the order of their
 * calls, which all come from the trial's thread.
 */
public interface Instrument extends AutoCloseable {
  /** The data is still as an earlier run left it. */
  default void beforeLoad() throws SQLException {}

  /** The data is loaded, and no other Headroom can change it until this returns. */
  default void afterLoad() throws SQLException {}

  /** The users are about to start. Afterwards the backend's connection is telemetry's alone. */
  default void start() throws SQLException {}

  /** Hears every second of the users, measured or not. */
  default void second(SecondStats stats) {}

  /** Saves what a kill must not lose: before each step is saved, and when the users stop. */
  default void save() {}

  /** The scenario has ended without an error, and every instrument is still open. */
  default void finish() {}

  /** The trial has ended, at whatever point. */
  @Override
  default void close() {}
}
