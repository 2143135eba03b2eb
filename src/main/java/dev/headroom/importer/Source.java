package dev.headroom.importer;

import dev.headroom.sql.parse.ParameterUse;

/** Where the values of one parameter come from. */
sealed interface Source {
  /** {@code guessed} if nothing but their length is like the log's. */
  record Generator(String text, boolean guessed) implements Source {
    Generator(String text) {
      this(text, false);
    }
  }

  /** The keys that the table has. */
  record Keys(ParameterUse use) implements Source {}

  /** Some of the values that the column has. */
  record ColumnValues(ParameterUse use) implements Source {}

  /** Numbers above all that the column has; or if that is unknown, above {@code start}. */
  record NewKey(ParameterUse use, long start) implements Source {}
}
